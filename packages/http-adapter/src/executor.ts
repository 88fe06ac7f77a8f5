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
import { checkReply, concealedArguments, parseKeepingText } from "@toolrail/schema-core/calls";
import { credentialSource, type HttpRelay } from "@toolrail/schema-core/http";
import { continueInTurn } from "@toolrail/workers";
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
import { createTransport } from "./transport/send.ts";

/** The options of `createHttpExecutor`. */
export type HttpExecutorOptions = {
  /** Used for calls that bring no credentials of their own. A gateway passes the ones that it resolved. */
  credentials?: Credentials;
  /** The source of the proxy variables, which are read at each call. It defaults to `process.env`. */
  env?: Env | (() => Env);
  /**
   * Lets MCP pass on a read's JSON as the API wrote it, which is faster than writing it out again. Set it only if no
   * middleware or other code changes a reply's `data` in place, since such a change would be lost.
   */
  keepReplyText?: boolean;
};

/** An executor for tools with an `http` binding. */
export type HttpExecutor = HttpRelay & {
  execute: Executor<HttpBinding>["execute"];
  /** Returns the request as it would be sent, with credentials masked. It sends nothing and fetches no token. */
  preview(
    tool: HttpTool,
    args: Args,
    options?: Pick<ExecuteOptions, "credentials">,
  ): Promise<{ ok: true; request: RequestPreview } | Failure>;
  undoRules: NonNullable<Executor<HttpBinding>["undoRules"]>;
  /** Drops every connection. A call that is still in flight ends as cancelled. */
  close(): Promise<void>;
};

type Call = Pick<ExecuteOptions, "headers" | "noRetry" | "save" | "cookies" | "caller"> & {
  tool: HttpTool;
  args: Args;
  credentials: Credentials;
  deadline: Deadline;
  delivered: boolean;
};

const OPTIONS: OptionRules<HttpExecutorOptions> = { credentials: "function", env: "any", keepReplyText: "boolean" };

/**
 * Creates an executor for HTTP tools. It keeps its connections and OAuth tokens until it is closed.
 *
 * @example
 * const executor = createHttpExecutor({ credentials: (variable) => process.env[variable] });
 * const outcome = await executor.execute(tool, { id: 7 });
 * await executor.close();
 */
export function createHttpExecutor(options: HttpExecutorOptions = {}): HttpExecutor {
  checkOptions(options, OPTIONS, "options");
  const { credentials: ownCredentials = () => undefined, env = process.env } = options;
  const transport = createTransport(typeof env === "function" ? env : () => env);
  // Each `import()` resolves its path again, and a write asks for these several times.
  let undoRules: ReturnType<HttpExecutor["undoRules"]> | undefined;

  async function run(call: Call, page: Page | undefined): Promise<Outcome> {
    const { effect, binding } = call.tool;
    if (effect === "read" && binding.paging !== false) return readPage((each) => send(call, each), page);
    const fetched = await send(call, undefined);
    if ("error" in fetched) return fetched;
    return binding.paging === false ? fetched.reply : warnIfPaged(fetched);
  }

  async function send(call: Call, page: Page | undefined): ReturnType<FetchPage> {
    const { tool, headers, credentials, deadline, noRetry } = call;
    const { binding } = tool;
    const args = withPageArgs(tool, call.args, page?.args);
    const request = buildRequest(binding, args, {
      headers: page?.range ? { ...headers, range: page.range } : headers,
      pageQuery: page?.query,
      pagePath: page?.path,
      concealed: concealedArguments(tool),
    });
    const resolved = [...readCredentials(binding.auth, credentials), ...pinnedCredentials(tool, credentials)];
    const purpose = tool.effect === "read" ? "read" : "write";
    const response = await transport.send(request, {
      credentials: resolved,
      cookies: call.cookies,
      caller: call.caller,
      purpose,
      tls: binding.tls,
      deadline,
      noRetry,
      // A page that is fetched ahead must not replace the one that was asked for.
      save: call.delivered ? undefined : call.save,
    });
    call.delivered = true;

    const names = resolved.flatMap(({ variables }) => variables).map((variable) => describeVariable(variable, tool));
    const parse = options.keepReplyText && purpose === "read" ? parseKeepingText : undefined;
    const decoded = toOutcome(response, purpose === "write", names, parse);
    // Decoding a reply that was parsed in pieces takes long, and so does looking for errors in it.
    if (response.parsed && call.caller !== undefined) await continueInTurn(call.caller);
    const outcome = checkReply(tool, args, decoded);
    return outcome.ok ? { tool, args, page, url: request.url, response, reply: outcome } : outcome;
  }

  return {
    async execute(
      tool,
      args,
      { signal, page, headers, noRetry, save, cookies, caller, credentials = ownCredentials } = {},
    ) {
      const deadline = startDeadline(tool.binding.timeout_seconds, signal);
      const call = { tool, args, headers, noRetry, save, cookies, caller, credentials, deadline, delivered: false };
      try {
        return await run(call, checkPage(page, tool));
      } catch (thrown) {
        return { ...toFailure(thrown), delivery: call.delivered ? "unknown" : "not_sent" };
      } finally {
        deadline.end();
      }
    },
    async preview(tool, args, { credentials = ownCredentials } = {}) {
      try {
        return { ok: true, request: previewRequest(tool, args, credentials) };
      } catch (thrown) {
        return toFailure(thrown);
      }
    },
    relay: createRelay(transport, ownCredentials),
    undoRules: () => (undoRules ??= import("./undo/rules.ts").then(({ restUndoRules }) => restUndoRules)),
    close: transport.close,
  };
}

function describeVariable(variable: string, { namespace }: HttpTool): string {
  const source = credentialSource(variable);
  return source ? `the ${source} of ${namespace}` : variable;
}
