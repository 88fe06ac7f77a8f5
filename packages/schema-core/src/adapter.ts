import type { GenericSchema, ObjectEntries } from "valibot";
import type { AddHost, AddInput, Detected } from "./adapter-add.ts";
import type { AdapterHost, ExecutorHost } from "./adapter-host.ts";
import type { Executor } from "./executor.ts";
import type { Document } from "./files/document.ts";
import type { Loaded, Problem } from "./interfaces.ts";
import type { Service } from "./schema-file/format.ts";
import type { Tool } from "./tool.ts";

/**
 * A kind of source for tools, such as a document format. A schema file selects it with its `key`. `Own` is the type of
 * the keys that it adds to the file. Every home loads its adapters at start-up, so import heavy code inside the methods.
 *
 * @example
 * const adapter: Adapter = { key: "json_rpc", importer: rpcImporter, executor: () => rpcExecutor };
 * const home = openHome({ adapters: [adapter] });
 */
export type Adapter<Own extends object = object> = {
  /** Its key in a schema file, which is also the binding `kind` that its executor runs. */
  key: string;
  /** What it reads, for messages: "an OpenAPI document". */
  title?: string;
  /** Change it when the same file would give other tools than before, so that the index reads its files again. */
  revision?: string;
  /** The valibot schema of the key's value. Text, which is the default, is the path of a document. */
  format?: GenericSchema;
  /** For a value that is a mapping, the fields that hold paths. They are made absolute. */
  pathFields?: readonly string[];
  /** The optional valibot schemas of further keys, which may stand only beside this one. */
  settings?: ObjectEntries;
  /** Those of `settings` that hold paths. They are made absolute. */
  pathSettings?: readonly string[];
  /** The common keys of a schema file that mean nothing for this source. A file that sets one is refused. */
  unsupportedKeys?(service: Service & Own): (keyof Service)[];
  /** Makes the tools. `file` is the document that the key names, or else the schema file. It must not run anything. */
  importer(file: string, service: Service & Own): Promise<Loaded>;
  /** Makes the executor, at the first call of one of its tools. Tools with an `http` binding need none. */
  executor?(host: ExecutorHost): Executor | Promise<Executor>;
  /** Recognizes what `add` was given, and proposes namespaces for it. It gives nothing for another format. */
  detect?(input: AddInput, host: AddHost): Promise<Detected | undefined>;
  /** Reads the source again for `refresh`, and writes nothing. If it throws, the stored copy stays. */
  refresh?(request: RefreshRequest<Own>, host: AdapterHost): Promise<FreshCopy>;
  /** For documents that can stand in the catalog with no schema file. */
  standalone?: { matches(value: unknown): boolean; load(document: Document): Promise<Loaded> };
  /**
   * For a source that is a running server and has no document. Only a home's own catalog uses these methods. The
   * server's new tools and new text wait for a person.
   */
  live?: {
    /** Takes the place of `importer`, and may reach the server. */
    importer(file: string, service: Service & Own, host: AdapterHost): Promise<Loaded>;
    /** The tools in the stored copy, if there is one. It must not reach the server. */
    storedTools(file: string, service: Service & Own, host: AdapterHost): Promise<Tool[] | undefined>;
  };
  /** Where its own settings allow variables to be sent. `add` and `doctor` show them. */
  credentialTargets?(service: Service & Own): { variable: string; url: string }[];
  /** The URL that a parsed copy was fetched from, after redirects. */
  fetchedFrom?(copy: unknown): string | undefined;
};

/** A namespace to refresh. `from` is its `refresh_from`, as a URL or an absolute path, or the schema file of a live source. */
export type RefreshRequest<Own = object> = { from: string; copyPath: string; service: Service & Own };

/** The new text of a stored copy, with the tools that it gives and any problems in reading the source. */
export type FreshCopy = { copy: string; loaded: Loaded; problems?: Problem[] };
