import type { Agent, Model } from "@toolrail/agent";
import type { Added, AddOptions, Checked, HeldChange, Refreshed, Removed } from "@toolrail/catalog";
import { checkOptions, type Failure, type OptionRules, toFailure } from "@toolrail/error-shape";
import type { FunctionTool } from "@toolrail/function-adapter";
import {
  type CallEvent,
  createGateway,
  type Gateway,
  type Middleware,
  type Result,
  type ScriptRunner,
} from "@toolrail/gateway";
import type { GradeRequest, GradeResult } from "@toolrail/grader/gateway";
import type { Host, LoopEngine, Loops } from "@toolrail/loop-runtime";
import type { WorkerOptions } from "@toolrail/loop-runtime/engine";
import type { McpOptions } from "@toolrail/mcp-adapter";
import type { LoginOptions } from "@toolrail/oauth";
import type { Adapter, CredentialProvider, Executor } from "@toolrail/schema-core";
import { createCipher, homeKeys } from "@toolrail/schema-core/secrets";
import type { Database } from "./database/choose.ts";
import type { Copied } from "./database/copy.ts";
import { throwMissingDriver } from "./database/missing-driver.ts";
import type { Finding } from "./doctor.ts";
import { homeExecutors } from "./executors.ts";
import { functionsExecutor } from "./functions.ts";
import { type Lazy, lazy } from "./lazy.ts";
import type { HomeMcp } from "./mcp.ts";
import { openParts, type Parts } from "./parts.ts";
import type { HomePaths } from "./paths.ts";
import { searchWithModel } from "./search-model.ts";
import type { Config } from "./settings/config.ts";
import { checkedPerRequest } from "./settings/per-request.ts";
import type { Environment } from "./settings/variables.ts";
import type { HomeSignIn, Login } from "./sign-in.ts";

/** The options of `openHome`. */
export type HomeOptions = {
  /** `TOOLRAIL_HOME` by default, else `~/.toolrail`. */
  folder?: string;
  /** The process environment by default. */
  env?: Environment;
  /** Tools from `defineTool`, offered beside the catalog's. */
  functions?: readonly FunctionTool[];
  /** Further kinds of source, beside OpenAPI, FlowMCP and MCP. */
  adapters?: readonly Adapter[];
  /** Called before a slow step, such as fetching or indexing a document. */
  onProgress?(message: string): void;
  /** Called when each call has ended. The event holds no arguments or data. */
  onEvent?(event: CallEvent): void;
  /** Runs around every call, batch and undo, including those of the built-in agent and of loops. */
  middleware?: readonly Middleware[];
  /** Makes reads over MCP faster. Set it only if no middleware, adapter or other code changes a reply's `data` in place. */
  keepReplyText?: boolean;
  /** Supplies tools' variables in place of the environment and `.env`. Sign-in, models and `add` do not use it. */
  credentials?: CredentialProvider;
};

/**
 * A gateway over a home folder, and the methods that manage its catalog. A method whose result has `ok` never throws.
 * The others throw `ToolrailError`.
 */
export type Home = {
  paths: HomePaths;
  /** The current settings in config.yaml. Throws `INVALID_FILE`. */
  config(): Promise<Config>;
  /** A variable of the process or, failing that, of the home's `.env`. Throws `INVALID_FILE`. */
  variable(name: string): string | undefined;
  database: Database;
  /** Search, call, batch and undo, under the policy in config.yaml. */
  gateway: Gateway;
  /**
   * Adds an OpenAPI document (a path or URL), a schema file, a FlowMCP schema, or a folder of them; or MCP servers: a
   * URL, a client's settings file, or a command as a list of words.
   */
  add(location: string | string[], options?: AddOptions): Promise<Result<Added>>;
  /** Moves a namespace's files to `removed/`. */
  remove(namespace: string): Promise<Result<Removed>>;
  /** Reloads one namespace's document from its origin, or every namespace's. */
  refresh(namespace?: string, options?: { signal?: AbortSignal }): Promise<Result<Refreshed>>;
  /**
   * Lists the changes that wait for a person to accept them: lowered effects, and an MCP server's new text and tools.
   */
  held(namespace?: string): Promise<Result<HeldChange[]>>;
  /** Lets held changes take effect, by their ids. If one of them is no longer waiting, none does. */
  accept(ids: readonly string[]): Promise<Result<HeldChange[]>>;
  /** Signs in to a namespace from this machine, and waits for the person. `caller` is for one with `per_caller`. */
  login(namespace: string, options: LoginOptions & { caller?: string }): Promise<Result<Login>>;
  /** Forgets a sign-in and its cookies. */
  logout(
    namespace: string,
    options?: { caller?: string },
  ): Promise<Result<Login & { was_signed_in: boolean; revoked: boolean }>>;
  /** Opens the sign-ins, for a server that lets callers connect their own accounts. */
  signIn(): Promise<HomeSignIn>;
  /** Makes `LOGIN_REQUIRED` give the page on which a caller's person can connect an account. */
  offerLoginLinks(link: (namespace: string, caller: string) => string): void;
  /** Reports what is wrong in a file, a folder, or the whole catalog. */
  check(path?: string): Promise<Result<Checked>>;
  /** Grades a namespace's tools or one tool, and keeps the grades. */
  grade(name: string, request?: GradeRequest): Promise<GradeResult>;
  /** Copies this home's SQLite records into the database that `TOOLRAIL_DATABASE_URL` names. */
  copyToDatabase(): Promise<Result<Copied>>;
  /** Checks the set-up. If any finding is an error, it fails, and the findings are in `error.findings`. */
  doctor(): Promise<Result<Finding[]>>;
  /** A model from `models` in config.yaml, or the default one. With none there, the code is `NO_MODEL`. */
  model(name?: string): Promise<{ ok: true; data: Model } | Failure>;
  /** Runs the built-in agent on a task, as `context`'s caller, until it answers, halts or is aborted. */
  ask: Agent["ask"];
  /** Opens the built-in agent, which also resumes runs, manages memory and runs evals. */
  agent(): Promise<Agent>;
  /** Prepares an MCP server on standard input and output. It fails if `selection` or `direct` would leave no tools. */
  mcp(options?: McpOptions): Promise<{ ok: true; data: HomeMcp } | Failure>;
  /** Opens this home's loop runs. Their methods throw `ToolrailError`. */
  loops(): Promise<Loops>;
  /** The engine that this home selects: Temporal, beside the runs that are already here, or else `loops`. */
  loopEngine(): Promise<LoopEngine>;
  /** The runs on Temporal, if this home selects it. The caller closes them. */
  temporalLoops(): Promise<LoopEngine | undefined>;
  /** Runs a Temporal worker until the signal aborts. */
  temporalWorker(options: WorkerOptions): Promise<void>;
  /** Ends MCP servers' processes, and closes connections and databases. */
  close(): Promise<void>;
};

const OPTIONS: OptionRules<HomeOptions> = {
  folder: "string",
  env: "object",
  functions: "list",
  adapters: "list",
  onProgress: "function",
  onEvent: "function",
  middleware: "list",
  keepReplyText: "boolean",
  credentials: "function",
};

const succeeded = <Data>(data: Data) => ({ ok: true as const, data });

/**
 * Opens a home. Nothing is read or created until it is used, and there is no set-up step.
 *
 * @example
 * const home = openHome({ folder: "home" });
 * await home.add("shop.yaml");
 * const result = await home.gateway.call({ tool: "shop_getOrder", args: { id: "7" } });
 * await home.close();
 */
export function openHome(options: HomeOptions = {}): Home {
  checkOptions(options, OPTIONS, "options");
  const { env = process.env, folder, functions = [], onProgress = () => {}, onEvent } = options;
  const loadCredential: Parts["loadCredential"] = async (...which) => (await signIn.get()).load(...which);
  const parts = openParts(
    folder ?? (env.TOOLRAIL_HOME || "~/.toolrail"),
    env,
    onProgress,
    functions,
    options.adapters,
    loadCredential,
  );
  const { paths, index, config } = parts;
  const searchModel = searchWithModel(parts);
  const { forGateway, forExecutors } = checkedPerRequest(parts, () => signIn.get(), options.credentials);
  const executors: Record<string, Executor> = {
    ...homeExecutors({ ...parts, ...forExecutors }, options.keepReplyText),
    function: functionsExecutor(functions),
  };
  const { stores } = parts.database;
  const cipher = createCipher(homeKeys(paths.root, parts.credentials));
  const runScript: ScriptRunner = async (...run) => (await import("@toolrail/script")).runScript(...run);
  const wiring = {
    ...forGateway,
    catalog: { ...forGateway.catalog, search: searchModel.search },
    executors,
    onEvent,
    middleware: options.middleware,
    cipher,
    runScript,
  };
  const library = { ...parts.documents, prompts: index.prompts };
  const gateway = createGateway({ ...wiring, stores, library });
  let loginLink: ((namespace: string, caller: string) => string) | undefined;
  const signIn: Lazy<HomeSignIn> = lazy(async () =>
    (await import("./sign-in.ts")).openSignIn(parts, {
      cipher,
      env,
      variables: forExecutors.credentials,
      link: (namespace, caller) => loginLink?.(namespace, caller),
    }),
  );
  const models = lazy(async () => (await import("./models.ts")).homeModels(parts));
  const loadModel = async (name?: string) => (await models.get()).get(name);
  const agent = lazy(async () => {
    const { createAgent } = await import("@toolrail/agent");
    return createAgent({
      gateway,
      model: loadModel,
      folder: paths.data,
      cli: true,
      settings: async () => (await config()).agent,
    });
  });
  const agentFor: Host["agentFor"] = async (spec) => {
    const { id, prices } = await loadModel(spec.model);
    return (await import("@toolrail/loop-runtime/agent")).loopAgent(await agent.get(), gateway, spec, id, prices);
  };
  const loops = lazy(async () => (await import("./loops/loops.ts")).homeLoops(parts, wiring, agentFor));
  const host = async () => (await import("./loops/loops.ts")).loopHost(parts, wiring, agentFor);
  const temporalLoops = async () => (await import("./loops/temporal.ts")).temporalLoops(parts, await host());
  const loopEngine = lazy(async (): Promise<LoopEngine> => {
    const [temporal, local] = [await temporalLoops(), await loops.get()];
    return temporal ? (await import("./loops/both-engines.ts")).bothEngines(temporal, local) : local;
  });

  async function grade(name: string, request: GradeRequest): Promise<GradeResult> {
    const { gradeCatalog } = await import("@toolrail/grader/gateway");
    const openJudge = async (model: string) => (await models.get()).judge(model);
    const setup = { catalog: index, gateway, store: stores.grades, settings: (await config()).grading, openJudge };
    return gradeCatalog(setup, name, request);
  }

  return {
    paths,
    config,
    variable: parts.credentials,
    database: parts.database,
    gateway,
    add: (location, options = {}) =>
      import("@toolrail/catalog")
        .then(({ add }) => add(parts, location, options))
        .then(searchModel.afterChange)
        .catch(toFailure),
    remove: (namespace) => import("@toolrail/catalog").then(({ remove }) => remove(parts, namespace)).catch(toFailure),
    refresh: (namespace, { signal } = {}) =>
      import("@toolrail/catalog")
        .then(({ refresh }) => refresh(parts, namespace, signal))
        .then(searchModel.afterChange)
        .catch(toFailure),
    held: (namespace) => import("@toolrail/catalog").then(({ held }) => held(parts, namespace)).catch(toFailure),
    accept: (ids) => import("@toolrail/catalog").then(({ accept }) => accept(parts, ids)).catch(toFailure),
    login: (namespace, options) =>
      signIn
        .get()
        .then(({ login }) => login(namespace, options))
        .then(succeeded, toFailure),
    logout: (namespace, { caller } = {}) =>
      signIn
        .get()
        .then(({ logout }) => logout(namespace, caller))
        .then(succeeded, toFailure),
    signIn: signIn.get,
    offerLoginLinks(link) {
      loginLink = link;
    },
    check: (path) => import("./check.ts").then(({ checkHome }) => checkHome(parts, path)).catch(toFailure),
    grade: (name, request = {}) => grade(name, request).catch(toFailure),
    copyToDatabase: () =>
      import("./database/copy.ts")
        .catch(throwMissingDriver)
        .then(({ copyToDatabase }) => copyToDatabase(parts))
        .catch(toFailure),
    doctor: () => import("./doctor.ts").then(({ doctor }) => doctor(parts, gateway)).catch(toFailure),
    model: (name) => loadModel(name).then(succeeded, toFailure),
    ask: async (...task) => (await agent.get()).ask(...task),
    agent: agent.get,
    mcp: (options = {}) => import("./mcp.ts").then(({ homeMcp }) => homeMcp(gateway, paths, options)).catch(toFailure),
    loops: loops.get,
    loopEngine: loopEngine.get,
    temporalLoops,
    temporalWorker: async (options) =>
      (await import("./loops/temporal.ts")).temporalWorker(parts, await host(), options),
    async close() {
      for (const part of [loopEngine, loops, agent, models, searchModel, ...Object.values(executors), signIn])
        await part.close?.();
      await parts.database.close();
      parts.documents.close();
      index.close();
    },
  };
}
