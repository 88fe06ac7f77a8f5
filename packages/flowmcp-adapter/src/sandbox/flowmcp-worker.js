// A thread that runs one QuickJS machine at a time. This file and those it imports are JavaScript, since a worker is
// loaded by Node itself, from source as well as from a build.
import { parentPort } from "node:worker_threads";
import { newQuickJSWASMModuleFromVariant, newVariant } from "quickjs-emscripten-core";
import { installFetch } from "./guest-fetch.js";
import { startRunner } from "./guest-runner.js";
import { installText } from "./guest-text.js";
import { installUrl } from "./guest-url.js";
import { callHelper } from "./helpers.js";

const PAGE_BYTES = 2 ** 16;
const FIRST_BYTES = 16 * 2 ** 20;
const STACK_BYTES = 2 ** 19;
const MAX_CHARACTERS = 32 * 2 ** 20;

const START = `(helper) => (${startRunner})(helper, [${installUrl}, ${installText}], ${installFetch})`;

/** Node's types lack it. @type {new (pages: { initial: number, maximum: number }) => { buffer: ArrayBuffer }} */
const Memory = Reflect.get(globalThis, "WebAssembly").Memory;

/** @type {Awaited<ReturnType<typeof openMachine>> | undefined} */
let machine;

/**
 * Each module gets a WebAssembly instance of its own, so nothing that it does to QuickJS outlasts it.
 * @param {import("./machine.ts").Opening} opening
 */
async function openMachine({ source, megabytes }) {
  // QuickJS's own limit misses some allocations; the memory's maximum cannot.
  const wasmMemory = new Memory({
    initial: FIRST_BYTES / PAGE_BYTES,
    maximum: (megabytes * 2 ** 20) / PAGE_BYTES,
  });
  const variant = await import("@jitl/quickjs-singlefile-mjs-release-sync");
  const quickJs = await newQuickJSWASMModuleFromVariant(newVariant(variant.default, { wasmMemory }));
  const runtime = quickJs.newRuntime({ maxStackSizeBytes: STACK_BYTES });
  runtime.setModuleLoader((name) =>
    name === "schema" ? source : { error: new Error(`it imports ${name}, and the sandbox has no modules`) },
  );
  const context = runtime.newContext();

  /** @param {import("quickjs-emscripten-core").QuickJSHandle} handle */
  const textOf = (handle) => {
    const isText = context.typeof(handle) === "string";
    if (isText && context.getProp(handle, "length").consume(context.getNumber) <= MAX_CHARACTERS) {
      return context.getString(handle);
    }
    throw new Error(`it gave more than ${MAX_CHARACTERS / 2 ** 20} MB at once`);
  };
  const helper = context.newFunction("helper", (call) => context.newString(callHelper(textOf(call))));
  const runner = context.callFunction(context.evalCode(START).unwrap(), context.undefined, helper).unwrap();

  return {
    bytes: () => wasmMemory.buffer.byteLength,
    /** @param {string} message */
    turn(message) {
      context.newString(message).consume((text) => context.callMethod(runner, "receive", [text]));
      runtime.executePendingJobs().unwrap();
      return context.callMethod(runner, "drain").unwrap().consume(textOf);
    },
  };
}

/**
 * @param {import("./machine.ts").Opening | string} message
 * @returns {Promise<import("./machine.ts").Turn>}
 */
async function answer(message) {
  try {
    if (typeof message !== "string") machine = await openMachine(message);
    const events = typeof message === "string" ? machine?.turn(message) : "[]";
    return { events, bytes: machine?.bytes() ?? 0 };
  } catch (error) {
    return { fault: String(/** @type {Error} */ (error)?.message).slice(0, 500), bytes: machine?.bytes() ?? 0 };
  }
}

parentPort?.on("message", async (message) => parentPort?.postMessage(await answer(message)));
