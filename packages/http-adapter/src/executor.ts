import { checkOptions, type Failure, type OptionRules, toFailure } from "@toolrail/error-shape";
import type {
  Args,
  Credentials,
  ExecuteOptions,
  Executor,
  HttpBinding,
  HttpTool,
  Outcome,
} from "@toolrail/schema-core";
import { checkReply, concealedArguments } from "@toolrail/schema-core/calls";
import type { HttpRelay } from "@toolrail/schema-core/http";
import { pinnedCredentials, readCredentials } from "./auth/credentials.ts";
import { checkPage, type Page } from "./paging/page.ts";
import { withPageArgs } from "./paging/parameters.ts";
import { type FetchPage, readPage, warnIfPaged } from "./paging/read.ts";
import { previewRequest, type RequestPreview } from "./preview.ts";
import { createRelay } from "./relay.ts";
import { toOutcome } from "./reply/outcome.ts";
import { buildRequest } from "./request/build.ts";
import { type Deadline, startDeadline } from "./transport/deadline.ts";
import type { Env } from "./transport/dispatchers.ts";
import { MAX_BODY_BYTES } from "./transport/exchange.ts";
import { createTransport } from "./transport/send.ts";

/** What an HTTP executor is given. */
export type HttpExecutorOptions = {
  credentials: Credentials;
  /** Where the proxy variables are read, at each call; `process.env` unless given. */
  env?: Env | (() => Env);
};

/** An executor for tools with an `http` binding. */
export type HttpExecutor = HttpRelay & {
  execute: Executor<HttpBinding>["execute"];
  /** The request as it would be sent, with credentials masked. It sends nothing, and fetches no token. */
  preview(tool: HttpTool, args: Args): Promise<{ ok: true; request: RequestPreview } | Failure>;
  undoRules: NonNullable<Executor<HttpBinding>["undoRules"]>;
  /** Drops every connection. A call that is still in flight ends as cancelled. */
  close(): Promise<void>;
};

type Call = Pick<ExecuteOptions, "headers" | "noRetry"> & {
  tool: HttpTool;
  args: Args;
  deadline: Deadline;
  delivered: boolean;
};

const OPTIONS: OptionRules<HttpExecutorOptions> = { credentials: "function", env: "any" };

/** Makes an executor, which keeps its connections and OAuth tokens until it is closed. */
export function createHttpExecutor(options: HttpExecutorOptions): HttpExecutor {
  checkOptions(options, OPTIONS, "options");
  const { credentials, env = process.env } = options;
  const transport = createTransport(typeof env === "function" ? env : () => env);

  async function run(call: Call, page: Page | undefined): Promise<Outcome> {
    const { effect, binding } = call.tool;
    if (effect === "read" && binding.paging !== false) return readPage((each) => send(call, each), page);
    const reading = await send(call, undefined);
    if ("error" in reading) return reading;
    return binding.paging === false ? reading.reply : warnIfPaged(reading);
  }

  async function send(call: Call, page: Page | undefined): ReturnType<FetchPage> {
    const { tool, headers, deadline } = call;
    const { binding } = tool;
    const args = withPageArgs(tool, call.args, page?.args);
    const request = buildRequest(binding, args, {
      headers: page?.range ? { ...headers, range: page.range } : headers,
      pageQuery: page?.query,
      concealed: concealedArguments(tool),
    });
    const found = [...readCredentials(binding.auth, credentials), ...pinnedCredentials(tool, credentials)];
    const purpose = tool.effect === "read" ? "read" : "write";
    const errand = { request, credentials: found, tls: binding.tls, deadline, mostBytes: MAX_BODY_BYTES };
    const sent = await transport.send({ ...errand, purpose, noRetry: call.noRetry });
    call.delivered = true;

    const names = found.flatMap(({ variables }) => variables);
    const outcome = checkReply(tool, args, toOutcome(sent, purpose === "write", names));
    return outcome.ok ? { tool, args, page, url: request.url, sent, reply: outcome } : outcome;
  }

  return {
    async execute(tool, args, { signal, page, headers, noRetry } = {}) {
      const deadline = startDeadline(tool.binding.timeout_seconds, signal);
      const call = { tool, args, headers, noRetry, deadline, delivered: false };
      try {
        return await run(call, checkPage(page, tool));
      } catch (thrown) {
        return { ...toFailure(thrown), delivery: call.delivered ? "unknown" : "not_sent" };
      } finally {
        deadline.end();
      }
    },
    async preview(tool, args) {
      try {
        return { ok: true, request: previewRequest(tool, args, credentials) };
      } catch (thrown) {
        return toFailure(thrown);
      }
    },
    relay: createRelay(transport, credentials),
    undoRules: async () => (await import("./undo/rules.ts")).restUndoRules,
    close: transport.close,
  };
}
