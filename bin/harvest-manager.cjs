#!/usr/bin/env node
// Each running table query or download holds one of libuv's threads, and there are only four unless this is set first.
// The file is CommonJS because loading an ES module already starts them.
process.env.UV_THREADPOOL_SIZE ??= String(8 + 8 * (Number(process.env.HARVEST_QUERY_CONCURRENCY) || 4));

const { setFlagsFromString } = process.getBuiltinModule("node:v8");
// The HTTP parser and Prisma's compiler are WebAssembly. Optimising them takes half a second, which exiting
// waits for, and neither does enough work to win that back.
setFlagsFromString("--no-wasm-dynamic-tiering --no-wasm-tier-up");
// On a machine with much memory, V8 would let garbage grow to three times what is live, and not twice.
setFlagsFromString("--heap-growing-percent=200");

import("../dist/cli/main.js");
