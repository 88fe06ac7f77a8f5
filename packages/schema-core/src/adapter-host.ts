import type { Executor } from "./executor.ts";
import type { Document } from "./files/document.ts";
import type { HttpBinding, HttpTool } from "./http-binding.ts";
import type { HttpRelay } from "./http-relay.ts";
import type { Credentials, Outcome } from "./interfaces.ts";
import type { Auth, Tls } from "./schema-file/format.ts";
import type { Args, Tool } from "./tool.ts";

/** What it takes to fetch a document. */
export type FetchAccess = { auth?: Auth; tls?: Tls };

/** What an adapter's executor is made from. */
export type ExecutorHost = {
  credentials: Credentials;
  /** All variables, for the proxy settings. */
  env(): Record<string, string | undefined>;
  /** The home's HTTP executor, with its authentication, proxies, limits and masking. */
  http(): Promise<Executor<HttpBinding> & HttpRelay>;
};

/** What the catalog does for an adapter while it reads a source. */
export type AdapterHost = Omit<ExecutorHost, "http"> & {
  /** Tells the user of a slow step. */
  progress(message: string): void;
  /** Fetches a URL with GET. The `url` of the result is where its redirects ended. */
  fetchText(url: string, access: FetchAccess): Promise<{ text: string; url: string }>;
  /** Reads and parses the JSON or YAML at a path or a URL. */
  readDocument(location: string, access: FetchAccess): Promise<Document>;
  /** `credentials`, with those of `auth` that come from a sign-in or a program. It is undefined until a person signs in. */
  loadCredentials(namespace: string, auth: readonly Auth[], url: string): Promise<Credentials | undefined>;
  /** Sends any other request, such as a POST that asks a service to describe itself. */
  send(tool: HttpTool, args: Args): Promise<Outcome>;
  /** Where the stored copy of a namespace is kept. */
  copyPath(namespace: string): string;
  /** Replaces a live source's copy. Risky differences between the tools `before` and `after` are held for a person. */
  replaceCopy(namespace: string, text: string, tools: { before?: Tool[]; after: Tool[] }): Promise<void>;
};
