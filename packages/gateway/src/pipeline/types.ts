import type { Failure } from "@toolrail/error-shape";
import type { Ledger, Session, Written } from "@toolrail/idempotency";
import type { Args, CredentialValue, Effect, Executor, Reply, Tool } from "@toolrail/schema-core";
import type { Catalog, Library } from "@toolrail/schema-core/catalog";
import type { Policy } from "../policy.ts";
import type { SecretTracker } from "../secrets/tracker.ts";
import type { Stores } from "../stores/types.ts";
import type {
  BatchRequest,
  CallEvent,
  CallRequest,
  Context,
  Question,
  Result,
  ScriptRequest,
  Settings,
  Success,
} from "../types.ts";

/** Everything that one request works with: the gateway's parts, and what has been resolved for this request. */
export type RequestContext = Omit<Context, "caller" | "policy" | "pretest" | "onSecrets"> & {
  caller: string;
  catalog: Catalog;
  library: Library | undefined;
  executors: Record<string, Executor>;
  runScript: RunScript;
  settings: Settings;
  /** The policies in force. Within a task, they include what is granted to that task. */
  policies: Policy[];
  /** The policies as they apply to a call that the caller makes directly. */
  callerPolicies: Policy[];
  /** Resolves one of a tool's variables. */
  credential(variable: string, tool: Tool): Promise<CredentialValue>;
  hasCredentialProvider: boolean;
  /** What errors may tell a person to do. */
  advice: { cli: boolean; credentials: string };
  stores: Stores;
  /** The secrets that the request has come across, which its `stores` keep out of their records. */
  secrets: SecretTracker;
  middleware: readonly Middleware[];
  stages: Stages;
  /** The tool whose script makes these calls. Their inverses run with what the policy grants to it. */
  task?: string;
  /** `$file` and `$base64` in a call's arguments are data, and are sent as they are. */
  hasLiteralArgs?: boolean;
  /** Takes the writes in place of the request's own ledger. */
  ledger?: Pick<Ledger, "write" | "batch">;
  /** Is asked in place of a person, in a dry run too. It throws to hold the call back. */
  approve?(question: Question): Promise<void>;
  /** What a person has allowed in this call, batch or undo. Copies of the context share this object. */
  consent?: Consent;
  /** Set for a send that Toolrail makes by itself, to check a write or to reverse it. */
  purpose?: "read_back" | "inverse";
  /** Fields that the pipeline adds to the request's event. Copies of the context share this object. */
  eventFields: Pick<CallEvent, "approval_id">;
};

/** The implementation of one of a gateway's methods. */
export type Handler<Request, Data> = (context: RequestContext, request: Request) => Promise<Result<Data>>;

/** A request on its way through the pipeline, as middleware sees it. */
export type Call = {
  /** The name of the tool as the caller gave it, or `batch` or `undo`. */
  name: string;
  /** The tools that the request names. It is empty for an undo, and if the request is already known to be refused. */
  tools: Tool[];
  /** Middleware may replace its `signal` and `forceSignal` before it calls `next`. */
  context: RequestContext;
  /** When the pipeline received the request, by `performance.now()`. */
  startedAt: number;
} & (
  | { kind: "call" | "read"; request: CallRequest; page?: unknown }
  | { kind: "batch"; request: BatchRequest }
  | { kind: "undo"; request: { write_id: string } }
);

/** A call, a read or a batch. Unlike an undo, these name the tools that they run. */
export type ToolCall = Exclude<Call, { kind: "undo" }>;

/** The whole result of a call, before it is selected from and cut. `next_page` identifies the API's next page. */
export type WholeResult = (Success & Pick<Reply, "next_page">) | Failure;

/**
 * Runs around each call, batch and undo. `next` runs the rest of the pipeline, and never throws.
 *
 * @example
 * const timing: Middleware = async (call, next) => {
 *   const result = await next();
 *   console.error(call.name, result.ok, performance.now() - call.startedAt);
 *   return result;
 * };
 */
export type Middleware<Input = Call> = (call: Input, next: () => Promise<WholeResult>) => Promise<WholeResult>;

/** The question to put to a person if the policy requires a confirmation, and the tools that it is about. */
export type ApprovalRequest = {
  tools: Tool[];
  question: Question;
  /** What the request is called in messages. By default it is the first tool that needs a person. */
  name?: string;
};

/** The request that was authorized, and a hash for each send that a rule asks about and a person has allowed. */
export type Consent = {
  request?: ApprovalRequest;
  approved: string[];
  /** It is a further page of a read that was authorized. */
  isContinuation?: boolean;
};

/** Resolves if the request may go ahead, and otherwise throws the failure that holds it back. */
export type Authorize = () => Promise<void>;

/** A request that is ready to run. Its arguments have been checked, and nothing has been sent yet. */
export type Plan = ReadPlan | WritePlan;

type BasePlan = {
  /** The context to run it in, which for a task includes what the policy grants to that task. */
  context: RequestContext;
  approval?: ApprovalRequest;
  /** Describes what would be sent, for a dry run. */
  preview(): Promise<unknown>;
};

export type ReadPlan = BasePlan & {
  tool: Tool;
  /** Everything that the reply depends on, apart from the caller and the tool. */
  cacheKey(): Promise<unknown>;
  read(): Promise<Reply | Failure>;
};

export type WritePlan = BasePlan & {
  /** The tools that will run. */
  tools: Tool[];
  /** Hands the write to the ledger, which calls `authorize` unless it replays the stored result of the key. */
  write(
    ledger: Pick<Ledger, "write" | "batch">,
    authorize: Authorize | undefined,
  ): Promise<Written<Partial<Reply>> | Failure>;
};

/** The optional built-in stages of the pipeline. A pretest leaves them out or replaces them. */
export type Stages = {
  /** These run after the user's middleware, and before the arguments are checked. */
  beforePlan: Middleware<ToolCall>[];
  /** These run once the read is authorized. */
  aroundRead: Middleware<ReadPlan>[];
  /** Runs before every send, with its final arguments, and throws to stop it. */
  beforeSend(context: RequestContext, tool: Tool, args: Args): Promise<void>;
  /** Turns the whole result of one tool's call into what its caller is shown. */
  present(
    context: RequestContext,
    tool: Tool,
    request: CallRequest,
    result: Exclude<WholeResult, Failure>,
  ): Promise<Success>;
};

type RunOptions = {
  /** An earlier result's `next_page`. It is trusted, so it must never come from a model. */
  page?: unknown;
  /** Takes the call's write in place of the ledger, to make it in a session. */
  write?: Session["write"];
  /** Is asked in place of a person, in a dry run too. It throws to hold the call back. */
  approve?(question: Question): Promise<void>;
};

/** The pipeline of one request, for code that chooses each call from the results of the earlier ones. */
export type Pipeline = Pick<RequestContext, "caller" | "signal"> & {
  secrets: SecretTracker;
  /** Runs one call with every check, and returns its whole result. */
  run(request: Omit<CallRequest, "select">, options?: RunOptions): Promise<WholeResult>;
  /** A tool's effect, or undefined if the caller has no such tool. */
  effect(tool: string): Promise<Effect | undefined>;
  /** Puts one question about many calls to a person. Throws `CONFIRMATION_REQUIRED` unless they allow it. */
  approve(name: string, question: Question): Promise<void>;
  /** Runs `work` in a ledger session of the caller, whose writes share one key and one `write_id`. */
  session<Result>(
    request: Omit<Parameters<Ledger["session"]>[0], "caller" | "refuse_duplicate">,
    work: (session: Session) => Promise<Result>,
  ): Promise<Result | Written | Failure>;
  /** Cuts a result to the size that a model is shown, with a `next` token for the rest. */
  present(result: Success): Promise<Success>;
};

/** Runs a script in a request's context. `adapt` may restrict the pipeline that it is given. */
export type RunScript = (
  context: RequestContext,
  request: ScriptRequest,
  adapt?: (pipeline: Pipeline) => Pipeline,
) => Promise<Result>;
