#!/usr/bin/env node
// Each running table query holds one of libuv's threads, and there are only four unless this is set first.
// The file is CommonJS because loading an ES module already starts them.
process.env.UV_THREADPOOL_SIZE ??= String(8 + 3 * (Number(process.env.HARVEST_QUERY_CONCURRENCY) || 4));

import("../dist/cli/main.js");
