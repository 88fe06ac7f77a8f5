// A worker thread that runs one QuickJS virtual machine at a time. This file and its imports are JavaScript, because
// Node loads a worker directly, even when the rest runs from TypeScript source.
import { constants, setPriority } from "node:os";
import { parentPort } from "node:worker_threads";
import { newQuickJSWASMModuleFromVariant, newVariant } from "quickjs-emscripten-core";
import { startRunner } from "./guest-runner.js";
import { installText } from "./guest-text.js";
import { installUrl } from "./guest-url.js";
import { callHelper } from "./helpers.js";

const PAGE_BYTES = 2 ** 16;
const INITIAL_BYTES = 16 * 2 ** 20;
const STACK_BYTES = 2 ** 19;
const MAX_CHARACTERS = 32 * 2 ** 20;

// Busy sandboxes must not take the cores from the event loop. Only Linux has a priority for each thread.
if (process.platform === "linux") setPriority(constants.priority.PRIORITY_LOW);

/**
 * Node's types do not declare WebAssembly.
 * @type {{
 *   Memory: new (pages: { initial: number, maximum: number }) => { buffer: ArrayBuffer },
 *   instantiate(code: object, imports: object): Promise<{ module?: object }>,
 * }}
 */
const wasm = Reflect.get(globalThis, "WebAssembly");
const { Memory, instantiate } = wasm;

/** The engine's compiled code, which has no state. @type {object | undefined} */
let wasmModule;
// The engine's package would decode and compile its code for each instance, and has no other way to get at the result.
wasm.instantiate = async (code, imports) => {
  const result = await instantiate(code, imports);
  wasmModule ??= result.module;
  return result;
};

/** @type {Awaited<ReturnType<typeof openMachine>> | undefined} */
let machine;

/**
 * Each module gets a WebAssembly instance of its own, so it cannot affect the modules that run after it.
 * @param {import("./machine.ts").MachineOptions} options
 */
async function openMachine({ source, megabytes, hostFunctions, setup }) {
  // QuickJS's own limit misses some allocations; the maximum size of the WebAssembly memory covers them all.
  const wasmMemory = new Memory({
    initial: INITIAL_BYTES / PAGE_BYTES,
    maximum: (megabytes * 2 ** 20) / PAGE_BYTES,
  });
  const variant = await import("@jitl/quickjs-singlefile-mjs-release-sync");
  const quickJs = await newQuickJSWASMModuleFromVariant(newVariant(variant.default, { wasmMemory, wasmModule }));
  const runtime = quickJs.newRuntime({ maxStackSizeBytes: STACK_BYTES });
  runtime.setModuleLoader((name) =>
    name === "main" ? source : { error: new Error(`it imports ${name}, and the sandbox has no modules`) },
  );
  const context = runtime.newContext();

  /** @param {import("quickjs-emscripten-core").QuickJSHandle} handle */
  const readString = (handle) => {
    const isText = context.typeof(handle) === "string";
    if (isText && context.getProp(handle, "length").consume(context.getNumber) <= MAX_CHARACTERS) {
      return context.getString(handle);
    }
    throw new Error(`it gave more than ${MAX_CHARACTERS / 2 ** 20} MB at once`);
  };
  const helper = context.newFunction("helper", (call) => context.newString(callHelper(readString(call))));
  const start = `(helper) => (${startRunner})(helper, [${installUrl}, ${installText}], ${JSON.stringify(hostFunctions)}, ${setup})`;
  const runner = context.callFunction(context.evalCode(start).unwrap(), context.undefined, helper).unwrap();

  return {
    bytes: () => wasmMemory.buffer.byteLength,
    /** @param {string} message */
    turn(message) {
      context.newString(message).consume((text) => context.callMethod(runner, "receive", [text]));
      runtime.executePendingJobs().unwrap();
      return context.callMethod(runner, "drain").unwrap().consume(readString);
    },
  };
}

/**
 * @param {import("./machine.ts").MachineOptions | string} message
 * @returns {Promise<import("./machine.ts").Turn>}
 */
async function handleMessage(message) {
  try {
    if (typeof message !== "string") machine = await openMachine(message);
    const started = performance.now();
    const events = typeof message === "string" ? machine?.turn(message) : "[]";
    return { events, milliseconds: performance.now() - started, bytes: machine?.bytes() ?? 0 };
  } catch (error) {
    return { error: String(/** @type {Error} */ (error)?.message).slice(0, 500), bytes: machine?.bytes() ?? 0 };
  }
}

parentPort?.on("message", async (message) => parentPort?.postMessage(await handleMessage(message)));
