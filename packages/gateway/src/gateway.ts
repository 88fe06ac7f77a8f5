import { checkOptions, type Failure, toFailure } from "@toolrail/error-shape";
import type { Entry, HistoryQuery } from "@toolrail/idempotency";
import type { Namespace, Passage, Prompt } from "@toolrail/schema-core/catalog";
import { resolvePath } from "@toolrail/schema-core/files";
import { type Cipher, createCipher, homeKeys } from "@toolrail/schema-core/secrets";
import { definitions, describe, list, namespaces, type SearchRequest, search } from "./browse.ts";
import type { Definition, Description, Hit, Listed } from "./cards.ts";
import { withRequestContext } from "./context.ts";
import { credentialsOptional, withReadOnlyLedger, withWarning } from "./fallbacks.ts";
import { listUntrusted } from "./guards/untrusted.ts";
import { type HistoryRequest, historyPage, type OwnWrite, ownHistory } from "./history.ts";
import type { Target, ToolSummary } from "./inspect/request.ts";
import type { WriteDetails } from "./inspect/write.ts";
import { runInJob, withJobKey } from "./job-keys.ts";
import * as library from "./library.ts";
import type { AnyRequest } from "./needs-approval.ts";
import type { Answer, Decided, Pending, StoredGrade } from "./operator.ts";
import * as operator from "./operator.ts";
import type { GatewayOptions } from "./options.ts";
import { OPTIONS } from "./options.ts";
import { batch } from "./pipeline/batch.ts";
import { call } from "./pipeline/call.ts";
import { createPipeline } from "./pipeline/driver.ts";
import type { Handler, Pipeline, RequestContext } from "./pipeline/types.ts";
import { unknownToken } from "./present/cut.ts";
import { createTracker, type SecretTracker } from "./secrets/tracker.ts";
import { signatures } from "./signatures.ts";
import { type SourceStatus, sources } from "./sources.ts";
import type { MarkedCaller } from "./stores/activity.ts";
import type { Approval } from "./stores/approvals.ts";
import { memoryStores } from "./stores/memory.ts";
import type { BatchRequest, CallRequest, Context, Question, Result, ScriptRequest, Success } from "./types.ts";
import { type UndoRequest, undo } from "./undo/since.ts";

type Method<Request, Data = unknown> = (request: Request, context?: Context) => Promise<Result<Data>>;

/** The result of browsing, whose success always has `data`. */
type Found<Data> = (Success<Data> & { data: Data }) | Failure;
type Lookup<Request, Data> = (request: Request, context?: Context) => Promise<Found<Data>>;

/** Search, then call. No method throws: each failure comes back in the one error shape. */
export type Gateway = {
  search: Lookup<SearchRequest, Hit[]>;
  list: Lookup<Omit<SearchRequest, "query">, Listed[]>;
  describe: Lookup<string, Description>;
  /** A tool, or all of a namespace, as TypeScript signatures for scripts. */
  types: Lookup<{ tool: string } | { namespace: string }, string>;
  /**
   * For an entry point that offers tools one by one: the first `limit` that the caller can see `after` a name, or just
   * `tool`. Never cut. `outlines` is far quicker, but may leave `input` empty and `details` and `example` out.
   */
  definitions: Lookup<{ tool: string } | { limit: number; after?: string; outlines?: boolean }, Definition[]>;
  call: Method<CallRequest>;
  /** `call`, for reads only. */
  read: Method<CallRequest>;
  /** Continues from a result's `next` token. It never repeats a write. */
  next: Method<string>;
  batch: Method<BatchRequest>;
  /** Runs a script, whose writes share one key and one `write_id`. It needs the option `runScript`. */
  run: Method<ScriptRequest>;
  canRunScripts: boolean;
  /** Gives the question that a request would put to a person, or no `data` if it needs nobody. It writes nothing. */
  needsApproval: Method<AnyRequest, Question>;
  /** Undoes one of the caller's own writes or batches, by its `write_id`, or all of them `since` a time. */
  undo: Method<string | UndoRequest>;
  /** The caller's own writes, newest first. */
  history: Method<HistoryRequest, OwnWrite[]>;
  /** Hands the pipeline to a function, whose calls all see the same settings, tools and credentials. */
  pipeline: Method<(pipeline: Pipeline) => Promise<Result>>;
  namespaces(context?: Context): Promise<Found<Namespace[]>>;
  sources(context?: Context): Promise<Result<SourceStatus[]>>;
  /** The catalog's Markdown files, and its schema files' prompts. */
  library: {
    search: Lookup<{ query: string; limit?: number }, Passage[]>;
    documents(context?: Context): Promise<Found<string[]>>;
    read: Lookup<string, string>;
    prompts(context?: Context): Promise<Found<Prompt[]>>;
    fillPrompt: Lookup<{ name: string; args?: Record<string, string> }, string>;
  };
  /** A new tracker, for code that stores or shows calls itself and must keep their secrets out. */
  secrets(): SecretTracker;
  /** The methods for a person, which cover all callers. Never hand these to a model. */
  operator: {
    /** With `whole`, the reply is not cut into parts, and has no `next`. */
    history: Method<HistoryQuery & { whole?: boolean }, Entry[]>;
    /** One write, whoever made it. */
    find: Method<{ write_id: string }, Entry>;
    /** One write with its reply, its object, what it changed and what an undo would send. It asks no API. */
    inspect: Method<{ write_id: string }, WriteDetails>;
    resolve: Method<{ write_id: string; outcome?: string }, Entry>;
    grades: Method<{ namespace?: string }, StoredGrade[]>;
    /** Whether a tool could run, whatever its grade and arguments. It finds excluded tools too, as an undo does. */
    callable: Method<{ tool: string }, never>;
    /** The requests that wait for a person, oldest first, or one of them. */
    waiting: Method<{ id?: string }, Pending[]>;
    /** `waiting`, with the secrets with which an entry point recognises the answers to its own questions. Never show these. */
    pending: Method<{ id?: string }, Approval[]>;
    answer: Method<Answer, Pending & { granted: boolean }>;
    /** What each of these tools does, by name. It finds excluded tools too, since an undo may use one. */
    summarize: Method<{ tools: string[] }, Record<string, ToolSummary>>;
    /** Reads the object that one call of a waiting request would act on. Give the request's caller in the context. */
    target: Method<{ id: string; position: number }, Target>;
    /** The latest answers, newest first. */
    decisions: Method<{ limit?: number }, Decided[]>;
    /** Takes back an approval that has not been used. Its caller may ask again. */
    withdraw: Method<{ id: string }, never>;
    /** The callers that have read untrusted text. `clear` first takes the mark off one of them. */
    untrusted: Method<{ clear?: string }, MarkedCaller[]>;
  };
};

/**
 * Creates a gateway from its parts. Throws `INVALID_CONFIG` for an option that it does not know.
 *
 * @example
 * const gateway = createGateway({ catalog, executors: { http: createHttpExecutor({ credentials }) } });
 * const result = await gateway.call({ tool: "shop_createOrder", args: { sku: "A1" }, idempotency_key: "order-1" });
 */
export function createGateway(options: GatewayOptions): Gateway {
  checkOptions(options, OPTIONS, "options");
  const { stores = memoryStores(), cipher = options.stores ? defaultCipher() : createCipher() } = options;
  const parts = { ...options, stores, cipher };

  /** Turns a handler into a method, which runs it in a new request context and never throws. */
  function method<Request, Data>(handle: Handler<Request, Data>, from = parts): Method<Request, Data> {
    return (request, given) => withRequestContext(from, given, (context) => handle(context, request)).catch(toFailure);
  }
  const browsing = <Request, Data>(handle: Handler<Request, Data>) =>
    method(credentialsOptional(handle)) as Lookup<Request, Data>;
  const historyWithoutSettings: Gateway["operator"]["history"] = method(
    (context, query) => operator.history(withReadOnlyLedger(context), query),
    { ...parts, settings: undefined },
  );

  return {
    secrets: () => createTracker(options.catalog, cipher),
    search: browsing(search),
    list: browsing(list),
    describe: browsing(describe),
    types: browsing(signatures),
    definitions: browsing(definitions),
    call: method(withJobKey(call)),
    read: method((context, request) => call(context, request, { kind: "read" })),
    next: method(next),
    batch: method(withJobKey(batch)),
    run: method(runInJob),
    canRunScripts: options.runScript !== undefined,
    needsApproval: method(async (context, request) => {
      const data = await (await import("./needs-approval.ts")).findQuestion(context, request);
      return { ok: true, ...(data && { data }) };
    }),
    undo: method(undo),
    history: method(ownHistory),
    pipeline: method((context, drive) => drive(createPipeline(context))),
    namespaces: (context) => browsing(namespaces)(undefined, context),
    sources: (context) => method(sources)(undefined, context),
    library: {
      search: browsing(library.searchDocs),
      documents: (context) => browsing(library.documents)(undefined, context),
      read: browsing(library.readDocument),
      prompts: (context) => browsing(library.prompts)(undefined, context),
      fillPrompt: browsing(library.fillPrompt),
    },
    operator: {
      async history(query, context) {
        const result = await method(operator.history)(query, context);
        if (result.ok || result.error.code !== "INVALID_FILE") return result;
        return withWarning(await historyWithoutSettings(query, context), result.error.message);
      },
      find: method(operator.find),
      inspect: method(async (context, which) => (await import("./inspect/write.ts")).inspectWrite(context, which)),
      resolve: method(operator.resolve),
      grades: method(operator.grades),
      callable: method(operator.callable),
      waiting: method(operator.waiting),
      pending: method(operator.pending),
      answer: method(operator.answer),
      summarize: method(async (context, which) => (await import("./inspect/request.ts")).summarize(context, which)),
      target: method(async (context, which) => (await import("./inspect/request.ts")).readTarget(context, which)),
      decisions: method(operator.decisions),
      withdraw: method(operator.withdraw),
      untrusted: method(listUntrusted),
    },
  };
}

function defaultCipher(): Cipher {
  const home = resolvePath(process.env.TOOLRAIL_HOME || "~/.toolrail", ".");
  return createCipher(homeKeys(home, (variable) => process.env[variable]));
}

async function next(context: RequestContext, token: string): Promise<Result> {
  const continuation = await context.stores.continuations.get(context.caller, token);
  if (!continuation) return unknownToken();
  if (continuation.kind === "part") return continuation.result;
  if (continuation.kind === "list") return list(context, continuation);
  if (continuation.kind === "own_history") return historyPage(context, continuation.page);
  if (continuation.kind === "history") return operator.history(context, continuation.query);
  return call(context, continuation.request, { kind: "read", page: continuation.page, isAuthorized: true });
}
