import { passedLimit } from "@toolrail/schema-core/calls";
import pLimit from "p-limit";
import * as v from "valibot";
import { type Limits, type Machine, openMachine, SandboxError } from "./machine.ts";

const MAX_SANDBOXES = 12;
const MAX_REQUEST_CHARACTERS = 2 ** 20;
const MAX_DEPTH = 200;

const hostRequest = v.object({ id: v.number(), name: v.string(), args: v.array(v.unknown()) });
const guestEvents = v.array(
  v.union([
    hostRequest,
    v.object({ thrown: v.string(), line: v.number() }),
    v.object({ returned: v.object({ value: v.optional(v.unknown()) }) }),
  ]),
);

/** What sandboxed code can use, and its limits. */
export type SandboxOptions = {
  limits: Limits;
  /** Stops the code. It does not stop host functions that are running, so give them the same signal. */
  signal?: AbortSignal;
  /**
   * Host functions, each of which becomes an async global. Arguments and results are copied as JSON, and the arguments
   * are untrusted. If a host function throws, the run ends with that error, which sandboxed code cannot see or catch.
   */
  functions?: Record<string, (...args: unknown[]) => unknown>;
  /** How many calls to host functions the code may make in all. The default is 50. */
  maxRequests?: number;
  /** How many of those calls run at the same time, while the rest wait in order. The default is 4. */
  concurrency?: number;
  /**
   * The source text of a function `(load) => object` that runs in the sandbox first, for example to define globals.
   * `load()` imports the module. If it returns an object, the host calls that object's methods instead of the exports.
   */
  setup?: string;
};

/** Calls a function that the module exports, and returns its untrusted result. Make one call at a time. */
export type CallGuest = (name: string, argument?: unknown) => Promise<unknown>;

const limitSandboxes = pLimit(MAX_SANDBOXES);

/**
 * Creates a sandbox for the ES module `source`, runs `use` with it, and destroys it. Throws `SandboxError` if the module
 * throws or exceeds a limit.
 *
 * @example
 * const source = "export default async (id) => (await getUser(id)).name";
 * const options = { limits: { seconds: 1, megabytes: 32 }, functions: { getUser } };
 * const name = await withSandbox(source, options, (call) => call("default", 7));
 */
export function withSandbox<Result>(
  source: string,
  options: SandboxOptions,
  use: (call: CallGuest) => Promise<Result>,
): Promise<Result> {
  const { limits, signal, setup, functions = {} } = options;
  return limitSandboxes(async () => {
    const machine = await openMachine({ source, setup, hostFunctions: Object.keys(functions) }, limits, signal);
    try {
      return await use(connect(machine, options));
    } catch (error) {
      // With no memory left, QuickJS cannot always create the error that would say so.
      const isFull = error instanceof SandboxError && (machine.isFull() || error.thrown === "out of memory");
      throw isFull ? new SandboxError(`needed more than ${limits.megabytes} MB of memory`) : error;
    } finally {
      machine.close();
    }
  });
}

function connect(machine: Machine, { functions = {}, maxRequests = 50, concurrency = 4 }: SandboxOptions): CallGuest {
  const queued: v.InferOutput<typeof hostRequest>[] = [];
  const running = new Map<number, Promise<{ id: number; result: unknown }>>();
  let requests = 0;

  /** Sends a message to the guest and starts the host calls that it then makes. Returns its result, if it has finished. */
  async function deliver(message: object): Promise<{ value?: unknown } | undefined> {
    let returned: { value?: unknown } | undefined;
    for (const event of checkGuestValue(guestEvents, readJson(await machine.turn(JSON.stringify(message))))) {
      if ("thrown" in event) throw new SandboxError("threw an error", event.thrown, event.line);
      if ("returned" in event) returned = event.returned;
      else if (++requests > maxRequests) throw new SandboxError(`made more than ${maxRequests} requests`);
      else if (JSON.stringify(event).length > MAX_REQUEST_CHARACTERS)
        throw new SandboxError("wrote a request over 1 MB");
      else queued.push(event);
    }
    for (const { id, name, args } of queued.splice(0, concurrency - running.size)) {
      if (running.has(id) || !Object.hasOwn(functions, name)) throw new SandboxError("broke the sandbox's rules");
      const call = (async () => ({ id, result: await functions[name]?.(...args) }))();
      // If the run ends first, nobody awaits this call, and its failure must not end the process.
      call.catch(() => {});
      running.set(id, call);
    }
    return returned;
  }

  return async (name, argument) => {
    let returned = await deliver({ name, argument });
    // Host calls that the code did not await are completed too.
    while (running.size > 0) {
      const finished = await Promise.race(running.values());
      running.delete(finished.id);
      returned = (await deliver(finished)) ?? returned;
    }
    if (!returned) throw new SandboxError("waits for something that never comes");
    return returned.value;
  };
}

function readJson(text: string): unknown {
  let value: unknown;
  try {
    value = JSON.parse(text);
  } catch {
    throw new SandboxError("broke the sandbox's rules");
  }
  if (passedLimit(value, { depth: MAX_DEPTH })) throw new SandboxError(`gave a value nested over ${MAX_DEPTH} deep`);
  return value;
}

/** Checks a value that came from sandboxed code against a valibot schema. Throws `SandboxError` if it does not fit. */
export function checkGuestValue<Format extends v.GenericSchema>(format: Format, value: unknown): v.InferOutput<Format> {
  const result = v.safeParse(format, value, { abortEarly: true });
  if (result.success) return result.output;
  throw new SandboxError("gave a value of the wrong form", `${v.getDotPath(result.issues[0]) ?? "it"} is not valid`);
}
