import { checkOptions, invalidOption, isRecord, type OptionRules, ToolrailError } from "@toolrail/error-shape";
import {
  type AnyRequest,
  type Context,
  callDirectTool,
  type Gateway,
  listDirectTools,
  modelTools,
  type Question,
  type Result,
} from "@toolrail/gateway";
import { fingerprint } from "@toolrail/idempotency";
import type { InputSchema } from "@toolrail/schema-core";

/** Which tools a model gets, and whose job it is doing. */
export type ToolOptions = Pick<Context, "caller" | "policy" | "selection"> & {
  /** The id of the host's job, which must stay the same on a retry or a resume. Idempotency keys are made from it. */
  job: string;
  /** Offers each tool under its own name, in place of the search-and-call tools. */
  direct?: boolean;
};

/** What the host knows about one tool call. */
export type Invocation = Pick<Context, "signal" | "confirm"> & {
  job: string;
  /** The `write_id` of each earlier result in this conversation, in order. */
  seen?: readonly string[];
  /** A person has approved this call beforehand. Of a script, that covers only what `needsApproval` lists. */
  isApproved?: boolean;
};

/** A tool in a form that fits any framework. */
export type PortableTool = {
  name: string;
  description: string;
  input: InputSchema;
  /** What a person would be asked about this call, if anything. It writes nothing. */
  needsApproval(input: unknown, invocation: Invocation): Promise<Question | undefined>;
  /** Runs the call. A failure is a result, for the model to read. */
  run(input: unknown, invocation: Invocation): Promise<Result>;
};

type Run = (gateway: Gateway, input: unknown, context: Context) => Promise<Result>;

const OPTIONS: OptionRules<Omit<ToolOptions, "job">> = {
  caller: "string",
  policy: "any",
  selection: "any",
  direct: "boolean",
};

/**
 * Lists a gateway's tools for a framework that has no entry here. Throws `ToolrailError` if they cannot be listed.
 *
 * @example
 * const [search] = await portableTools(gateway);
 * const result = await search.run({ query: "place an order" }, { job: "job-7" });
 */
export async function portableTools(gateway: Gateway, options: Omit<ToolOptions, "job"> = {}): Promise<PortableTool[]> {
  checkOptions(options, OPTIONS, "options");
  const { direct, ...context } = options;
  if (direct) {
    return dataOf(await listDirectTools(gateway, context)).map(({ name, description, input }) => {
      const run: Run = (through, sent, own) => callDirectTool(through, name, isRecord(sent) ? sent : {}, own);
      return { name, description, input, ...bindRun(gateway, context, run) };
    });
  }
  const namespaces = dataOf(await gateway.namespaces(context));
  return modelTools
    .filter(({ name }) => name !== "run" || gateway.canRunScripts)
    .map(({ name, description, input, run, isReadOnly }) => ({
      name,
      description: description(namespaces),
      input,
      ...bindRun(gateway, context, run),
      // A policy can ask for a person before a read, but not before browsing.
      ...(isReadOnly && name !== "read" && { needsApproval: async () => undefined }),
    }));
}

/** Gives the two methods of a tool that reaches the gateway through `run`. */
export function bindRun(gateway: Gateway, base: Context, run: Run): Pick<PortableTool, "run" | "needsApproval"> {
  const toContext = ({
    job,
    seen,
    signal,
    isApproved,
    confirm = isApproved ? approve : undefined,
  }: Invocation): Context => ({
    ...base,
    job: { id: requireJob(job), seen },
    ...{ signal, confirm, willAsk: confirm !== undefined },
  });
  return {
    run: async (input, invocation) =>
      run(invocation.isApproved ? withForeseenCalls(gateway) : gateway, input, toContext(invocation)),
    async needsApproval(input, invocation) {
      const context = toContext(invocation);
      let question: Question | undefined;
      const ask = async (request?: AnyRequest): Promise<Result> => {
        const asked = request && (await gateway.needsApproval(request, context));
        // If the gateway cannot tell, the call runs unapproved, and the gateway holds it back if it needs a person.
        question = asked?.ok ? asked.data : undefined;
        return { ok: true };
      };
      // The tool parses the model's input as usual, but its request is asked about and not made.
      const asking: Gateway = {
        ...gateway,
        call: (call) => ask({ call }),
        read: (call) => ask({ call }),
        batch: (batch) => ask({ batch }),
        run: (script) => ask({ run: script }),
        undo: (undo) => ask({ undo }),
        next: () => ask(),
      };
      await run(asking, input, context);
      return question;
    },
  };
}

const approve = async () => true;

/** Limits a script's approval to what could be shown beforehand. At any other call that needs a person, the script stops. */
function withForeseenCalls(gateway: Gateway): Gateway {
  return {
    ...gateway,
    async run(script, context) {
      const asked = await gateway.needsApproval({ run: script }, context);
      const { calls = [], other_tools = [] }: Partial<Question> = (asked.ok && asked.data) || {};
      const listed = new Set(calls.map((call) => fingerprint(call)));
      const confirm = async (question: Question) =>
        question.calls.every((call) => other_tools.includes(call.tool) || listed.has(fingerprint(call))) || undefined;
      return gateway.run(script, { ...context, confirm });
    },
  };
}

/** Returns a job's id. Without one, a retry could not be told from a new job. */
export function requireJob(job: unknown): string {
  if (typeof job === "string" && job !== "") return job;
  throw invalidOption("options.job", "must be the id of the job or thread, which stays the same on a retry");
}

/** The `write_id` of each of these tool results that has one. A result may be JSON text. */
export function writeIds(results: unknown[]): string[] {
  return results.flatMap((result) => {
    const value = typeof result === "string" ? parseJson(result) : result;
    const id = isRecord(value) && (isRecord(value.error) ? value.error : value).write_id;
    return typeof id === "string" ? id : [];
  });
}

/** Parses JSON, or returns undefined for other text. */
function parseJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

function dataOf<Item>(result: Result<Item[]>): Item[] {
  if (result.ok) return result.data ?? [];
  throw new ToolrailError(result.error.code, result.error.message, result.error.next_step);
}
