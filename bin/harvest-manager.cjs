#!/usr/bin/env node
// Each running table query holds one of libuv's threads, and there are only four unless this is set first.
// The file is CommonJS because loading an ES module already starts them.
process.env.UV_THREADPOOL_SIZE ??= String(8 + 3 * (Number(process.env.HARVEST_QUERY_CONCURRENCY) || 4));

// The HTTP parser and Prisma's compiler are WebAssembly. Optimising them takes half a second, which exiting
// waits for, and neither does enough work to win that back.
require("node:v8").setFlagsFromString("--no-wasm-dynamic-tiering --no-wasm-tier-up");

import("../dist/cli/main.js");
