import type { Failure } from "@toolrail/error-shape";
import type { Prompt } from "./library.ts";
import type { Tool } from "./tool.ts";

/** Something wrong in a file. An error cost a tool or the whole file; a warning did not. */
export type Problem = { severity: "error" | "warning"; file: string; line?: number; message: string };

/** What a source made of one file. */
export type Loaded = {
  /** Left out when the file could not be used at all. */
  namespace?: string;
  description?: string;
  tools: Tool[];
  /** Tools that no caller is offered. Inverses, read-backs and steps can still use them. */
  excluded?: Tool[];
  prompts?: Prompt[];
  problems: Problem[];
  /** Every other file that was read or looked for: a change to one of them changes the result. */
  files: string[];
  /** The document that this file takes its tools from, which is then no namespace of its own. */
  wraps?: string;
};

/**
 * Turns a file into tools. Bad content is reported in `problems` and never thrown. `text` is the file's content, if the
 * caller has read it: to read it again could catch it in the middle of a save.
 */
export type Source = { load(file: string, text?: string): Promise<Loaded> };

/** Looks up the value of a credential by the name of its variable. It is also the simplest `CredentialProvider`. */
export type Credentials = (variable: string) => string | undefined;

/**
 * The value of a credential. A plain string identifies its own account, so a new string counts as another user. A token
 * that is refreshed comes with a stable `account` id instead, so that idempotency keys and undo outlive it. A failure disables
 * the tool, and is what a call to it gets.
 */
export type CredentialValue =
  | string
  | { value: string; account: string }
  | RenewableCredential
  | { cookies(account: string): CookieJar }
  | Failure
  | undefined;

/** A credential that is loaded just before each request is sent, so that a search or a list never pays for it. */
export type RenewableCredential = {
  account(): Promise<string>;
  /** After a 401 it is given the value that was `rejected`. If it returns another, the request is sent once more. */
  load(rejected?: string): Promise<string>;
};

/** The cookies of one caller at one API. */
export type CookieJar = {
  /** The cookies to send to `url`. Those that `isSecret` are masked in replies. */
  read(url: string): Promise<{ name: string; value: string; isSecret: boolean }[]>;
  /** Keeps the `Set-Cookie` headers of a response from `url`. */
  write(url: string, headers: string[]): Promise<void>;
  /** The values in `Set-Cookie` headers that must be masked, whichever URLs they are for. */
  findSecrets(headers: string[]): string[];
};

/**
 * Supplies the credentials of a tool. The gateway asks once in each request for each tool and variable, so a changed
 * value takes effect at the next request.
 *
 * @example
 * const fromEnvironment: CredentialProvider = (variable) => process.env[variable];
 * const perUser: CredentialProvider = async (variable, { caller }) => {
 *   const { accessToken, userId } = await vault.load(caller, variable);
 *   return { value: accessToken, account: userId };
 * };
 */
export type CredentialProvider = (
  variable: string,
  request: {
    caller: string;
    tool: Tool;
    /** The same object throughout one request. Key a WeakMap on it to load a value once for all the request's tools. */
    requestKey: object;
  },
) => CredentialValue | Promise<CredentialValue>;

/** How far a failed request got: never sent, definitely refused, or perhaps carried out. */
export type Delivery = "not_sent" | "refused" | "unknown";

/** An image, a sound, a resource or a link to one, as MCP writes it. */
export type ContentBlock = { type: string; [field: string]: unknown };

/** Work that an API has accepted. `tool` and `args` are the read that reports on it, and `data` is its last report. */
export type AcceptedJob = {
  tool: string;
  args: Record<string, unknown>;
  state: "accepted" | "running" | "succeeded" | "unknown";
  data?: unknown;
};

/** A successful reply, with credentials masked and integers beyond 2^53 as strings. */
export type Reply = {
  ok: true;
  status: number;
  /** Left out when the reply has no body. */
  data?: unknown;
  media_type?: string;
  /** What the reply holds beside its data. */
  content?: ContentBlock[];
  /** JSON that, handed back as `page` with the same arguments, fetches the next page. Reads only. */
  next_page?: unknown;
  /** The body reports errors beside its result. A batch or task sends no write after such a reply. */
  partial?: true;
  /** The object's version, if the API gave one (an ETag). */
  version?: string;
  /** Where the API says that the result, or the job, is. */
  location?: string;
  /** Added by the pipeline, once it has waited for the job. */
  job?: AcceptedJob;
  warnings?: string[];
};

/** What came of running a tool. */
export type Outcome = Reply | (Failure & { delivery: Delivery });

/** What one run of a tool may be given beside its arguments. */
export type ExecuteOptions = {
  signal?: AbortSignal;
  /** Whose share of the process a large reply counts against. It is set only if callers share the process. */
  caller?: string;
  /** The values that the gateway resolved for this request. They take the place of the executor's own credentials. */
  credentials?: Credentials;
  /** Identifies the account behind renewable credentials. An executor that keeps sessions must keep one for each. */
  account?: string;
  /** The caller's cookies, if the tool keeps them. */
  cookies?: CookieJar;
  /** An earlier reply's `next_page`. */
  page?: unknown;
  /** Added by the pipeline, such as `If-Match`. Never a caller's own. */
  headers?: Record<string, string>;
  /** Even a read is then sent only once. It is set when the caller gave a key, and so thinks that the call acts. */
  noRetry?: boolean;
  /** Takes the bytes of a successful reply as they arrive. If an executor does not call it, its `data` is saved. */
  save?(bytes: AsyncIterable<Buffer>): Promise<void>;
  /** Passes on the progress that the tool reports. */
  onProgress?(progress: { done: number; total?: number; message?: string }): void;
};

/** A request as it would be sent, with credentials masked. */
export type Preview = { ok: true; request: Record<string, unknown> } | Failure;
