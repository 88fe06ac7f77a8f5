import { passedLimit } from "@toolrail/schema-core/calls";
import pLimit from "p-limit";
import * as v from "valibot";
import { type Limits, type Machine, openMachine, SandboxFault } from "./machine.ts";

const MAX_SANDBOXES = 12;
const MAX_REQUESTS = 50;
const MAX_REQUESTS_AT_ONCE = 4;
const MAX_REQUEST_CHARACTERS = 2 ** 20;
const MAX_DEPTH = 200;

const fetchRequest = v.object({
  url: v.string(),
  method: v.string(),
  headers: v.record(v.string(), v.string()),
  body: v.optional(v.string()),
  milliseconds: v.optional(v.pipe(v.number(), v.minValue(0))),
});

const events = v.array(
  v.union([
    v.object({ id: v.number(), request: fetchRequest }),
    v.object({ thrown: v.string(), line: v.number() }),
    v.object({ answer: v.unknown() }),
  ]),
);

/** What sandboxed code gave to `fetch`. */
export type FetchRequest = v.InferOutput<typeof fetchRequest>;

/** What it gets back. `exactJson` is the body with each integer beyond 2^53 as a string, if there may be one. */
export type Fetched =
  | { fault: string }
  | {
      status: number;
      statusText: string;
      headers: Record<string, string>;
      body: string;
      encoding: "utf8" | "base64";
      exactJson?: string;
    };

/** Puts one of the questions of guest-runner.js, and checks the answer's form. Throws `SandboxFault`. */
export type Ask = <Format extends v.GenericSchema>(
  question: "exports" | "handlers" | "hook",
  given: object,
  format: Format,
) => Promise<v.InferOutput<Format>>;

/** What a module runs under. Without `fetch`, every request fails. */
export type SandboxOptions = { limits: Limits; signal?: AbortSignal; fetch?(request: FetchRequest): Promise<Fetched> };

const inTurn = pLimit(MAX_SANDBOXES);

/** Runs `use` with a fresh sandbox that holds the module `source`. Nothing of it is left afterwards. */
export function withSandbox<Result>(
  source: string,
  options: SandboxOptions,
  use: (ask: Ask) => Promise<Result>,
): Promise<Result> {
  return inTurn(async () => {
    const machine = await openMachine(source, options.limits, options.signal);
    try {
      return await use(converse(machine, options));
    } catch (error) {
      // With no memory left, QuickJS cannot always make the error that would say so.
      const isFull = error instanceof SandboxFault && (machine.isFull() || error.thrown === "out of memory");
      throw isFull ? new SandboxFault(`needed more than ${options.limits.megabytes} MB of memory`) : error;
    } finally {
      machine.close();
    }
  });
}

function converse(machine: Machine, { fetch = refuseFetch }: SandboxOptions): Ask {
  const queued: { id: number; request: FetchRequest }[] = [];
  const running = new Map<number, Promise<{ id: number; reply: Fetched }>>();
  let requests = 0;

  /** Delivers a message, and starts the requests that follow from it. Gives the answer, once there is one. */
  async function deliver(message: object): Promise<{ answer: unknown } | undefined> {
    let answer: { answer: unknown } | undefined;
    for (const event of parse(events, readJson(await machine.turn(JSON.stringify(message))))) {
      if ("thrown" in event) throw new SandboxFault("threw an error", event.thrown, event.line);
      if ("answer" in event) answer = event;
      else if (++requests > MAX_REQUESTS) throw new SandboxFault(`made more than ${MAX_REQUESTS} requests`);
      else if (JSON.stringify(event).length > MAX_REQUEST_CHARACTERS)
        throw new SandboxFault("wrote a request over 1 MB");
      else queued.push(event);
    }
    for (const { id, request } of queued.splice(0, MAX_REQUESTS_AT_ONCE - running.size)) {
      if (running.has(id)) throw new SandboxFault("broke the sandbox's rules");
      running.set(
        id,
        fetch(request).then((reply) => ({ id, reply })),
      );
    }
    return answer;
  }

  return async (question, given, format) => {
    let answered = await deliver({ question, given });
    // A request that the code did not wait for is seen through too.
    while (running.size > 0) {
      const finished = await Promise.race(running.values());
      running.delete(finished.id);
      answered = (await deliver(finished)) ?? answered;
    }
    if (!answered) throw new SandboxFault("waits for something that never comes");
    return parse(format, answered.answer);
  };
}

async function refuseFetch(): Promise<Fetched> {
  return { fault: "fetch works only inside a hook" };
}

function readJson(text: string): unknown {
  let value: unknown;
  try {
    value = JSON.parse(text);
  } catch {
    throw new SandboxFault("broke the sandbox's rules");
  }
  if (passedLimit(value, { depth: MAX_DEPTH })) throw new SandboxFault(`gave a value nested over ${MAX_DEPTH} deep`);
  return value;
}

function parse<Format extends v.GenericSchema>(format: Format, value: unknown): v.InferOutput<Format> {
  const result = v.safeParse(format, value, { abortEarly: true });
  if (result.success) return result.output;
  throw new SandboxFault("gave a value of the wrong form", `${v.getDotPath(result.issues[0]) ?? "it"} is not valid`);
}
