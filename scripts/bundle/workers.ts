/** A worker is started by its file's name, from beside the code that starts it. */
export const SANDBOX_WORKER = { "sandbox-worker": "../../packages/sandbox/src/sandbox-worker.js" };
export const CALL_WORKER = { "call-worker": "../../packages/gateway/src/heavy/tasks.ts" };
export const INDEX_WORKER = { "index-worker": "../../packages/home/src/indexing/tasks.ts" };
