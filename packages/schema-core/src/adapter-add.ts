// The part of the adapter interface that `add` uses.
import type { AdapterHost, FetchAccess } from "./adapter-host.ts";
import type { Document } from "./files/document.ts";
import type { Loaded, Problem } from "./interfaces.ts";
import type { Auth, Service, Tls } from "./schema-file/format.ts";

/** The choices of `toolrail add`. */
export type AddOptions = {
  /** The first part of each tool's name. By default it comes from the file's name or the document's title. */
  namespace?: string;
  /** Calls this server, whatever the document says. */
  baseUrl?: string;
  /** The variable that holds the API's credential. */
  authEnv?: string;
  /** Sends that credential in this header, not as the document says. */
  authHeader?: string;
  /** The variable that holds a credential for fetching the document itself. */
  documentEnv?: string;
  /** A PEM file with a private certificate authority. */
  ca?: string;
  /** For an MCP server's command: `NAME=VALUE`, or the `NAME` of a variable to hand on. */
  env?: string[];
  /** Believes what an MCP server says of its tools' effects. */
  trustHints?: boolean;
  /** Replaces a namespace that exists. Its files are set aside, not deleted. */
  force?: boolean;
  /**
   * Asked before a file starts a program, or sends one of your variables to an MCP server. Without it, that is refused
   * unless the file is named as MCP clients name theirs, such as `mcp.json`.
   */
  confirm?(question: { file: string; actions: string[] }): boolean | Promise<boolean>;
  /** Gives up with `CANCELLED`, and leaves the catalog as it was. */
  signal?: AbortSignal;
};

/**
 * What `add` was given. Every adapter is first offered a `command`, `url` or `path`, which has not been read. If none
 * takes it, it is read, and offered again as a `document`, or as `unreadable` if it gave no JSON or YAML. A person's own
 * `schema-file` is offered only to the live adapter that it names.
 */
export type AddInput =
  | { kind: "command"; words: string[] }
  | { kind: "url"; location: string }
  | { kind: "path"; location: string }
  | { kind: "document"; location: string; document: Document; access: FetchAccess }
  | { kind: "unreadable"; location: string; error: unknown }
  | { kind: "schema-file"; location: string; service: Service };

/** Reads and writes files of variables, such as `.env`. */
export type EnvFiles = {
  read(file: string): Record<string, string>;
  /** Whether a value can be written so that it reads back unchanged. */
  canHold(name: string, value: string): boolean;
  /** The text of `file` with these variables added. */
  textWith(file: string, variables: [name: string, value: string][]): string;
};

/** What the catalog does for an adapter during `add`. */
export type AddHost = AdapterHost & {
  options: AddOptions;
  /** The credential that `authEnv` and `authHeader` describe. */
  auth?: Auth;
  /** The certificate authority that `ca` names. */
  tls?: Tls;
  envFiles: EnvFiles;
  /** Checks the keys of a schema file that has not been written yet. */
  checkSettings(settings: Proposal["settings"]): Promise<Service>;
  /** Throws `ALREADY_EXISTS` if the namespace is taken and may not be replaced. */
  requireFreeNamespace(namespace: string): Promise<void>;
};

/** A namespace that an adapter offers to add. The catalog writes its schema file and its stored copy. */
export type Proposal = {
  /**
   * The keys of the schema file. Unless the adapter is live, the catalog adds the adapter's key and `refresh_from`, and
   * applies the options `namespace`, `baseUrl`, `authEnv` and `ca`.
   */
  settings: { namespace: string; auth?: Auth[]; [key: string]: unknown };
  /** The JSON text to store, which `importer` reads from then on. */
  copy: string;
  /** What `importer` will give for that copy, which has not been written yet. */
  load(file: string, service: Service): Promise<Loaded>;
  /** Problems to show once. One with no `file` is about the schema file. */
  notes?: (Omit<Problem, "file"> & { file?: string })[];
  /** Variables to save in `.env`. */
  secrets?: [name: string, value: string][];
  /** Set when the adapter has used `authEnv` for a setting of its own, so that it must not become `auth` too. */
  usesAuthEnv?: boolean;
};

/** What an adapter found in the input of `add`, and what it had to leave out. */
export type Detected = { proposals: Proposal[]; problems?: Problem[] };
