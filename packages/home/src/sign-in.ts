import { setImmediate as nextTurn } from "node:timers/promises";
import { ToolrailError, toFailure } from "@toolrail/error-shape";
import { proxiedFetch } from "@toolrail/http-adapter";
import { createSignIn, type LoginOptions, type SignIn, type Target } from "@toolrail/oauth";
import type { Auth, CredentialProvider, Credentials, CredentialValue } from "@toolrail/schema-core";
import { authEntries, findManaged, isManaged } from "@toolrail/schema-core/http";
import type { Cipher } from "@toolrail/schema-core/secrets";
import type { Parts } from "./parts.ts";
import type { Environment } from "./settings/variables.ts";

/** A namespace that was signed in to or out of. `caller` is there if the connection is that caller's alone. */
export type Login = { namespace: string; caller?: string };

/** How a namespace is signed in to, and whether the caller that asked can use it. */
export type ConnectionStatus = {
  namespace: string;
  method: "authorization_code" | "device_code" | "key";
  per_caller: boolean;
  is_connected: boolean;
  /** With `per_caller`, everyone who has connected an account. */
  callers?: string[];
};

/** A home's sign-ins, by namespace and caller. Its methods throw `ToolrailError`. */
export type HomeSignIn = Pick<SignIn, "begin"> & {
  /** Supplies managed credentials and cookies. */
  provide: CredentialProvider;
  /** The current value of a managed credential, for reading a source at `url`. */
  load(namespace: string, auth: Auth, url: string, caller?: string): Promise<string | undefined>;
  /** How a namespace is signed in to. Throws if it has no sign-in. */
  find(namespace: string, caller?: string): Promise<Target>;
  /** Leaves out the namespaces that have no sign-in. */
  list(namespaces: string[], caller: string): Promise<ConnectionStatus[]>;
  login(namespace: string, options: LoginOptions & { caller?: string }): Promise<Login>;
  finish(ticket: string | undefined, query: URLSearchParams): Promise<Login>;
  saveKey(target: Target, key: string): Promise<Login>;
  logout(namespace: string, caller?: string): Promise<Login & { was_signed_in: boolean; revoked: boolean }>;
  close(): Promise<void>;
};

/** What sign-ins need from the rest of a home. */
export type SignInWiring = {
  cipher: Cipher;
  /** The variables that tools may read. */
  variables: Credentials;
  env: Environment;
  link(namespace: string, caller: string): string | undefined;
};

const isSignIn = (auth: Auth) => isManaged(auth) && !("command" in auth);
const toLogin = ({ namespace, caller, auth }: Target): Login => ({ namespace, ...(auth.per_caller && { caller }) });

const originOf = (url = "") => (URL.canParse(url) ? new URL(url).origin : url);

export async function openSignIn(parts: Parts, wiring: SignInWiring): Promise<HomeSignIn> {
  const { cipher, variables, env } = wiring;
  const store = await parts.database.openConnections();
  const http = proxiedFetch(parts.variables);
  // A credential's program has no use for the secret key, the database or the callers' tokens.
  const commandEnv = Object.fromEntries(Object.entries(env).filter(([name]) => variables(name) !== undefined));
  const signIn = createSignIn({
    store,
    cipher,
    variables,
    fetch: http.fetch,
    commands: { cwd: parts.paths.root, env: commandEnv },
    link: ({ namespace, caller }) => wiring.link(namespace, caller),
  });

  async function listTools(namespace: string) {
    const tools = await parts.index.list({ namespace, limit: Number.MAX_SAFE_INTEGER, outlines: true });
    if (tools.length > 0) return tools;
    throw new ToolrailError("UNKNOWN_NAMESPACE", `There is no namespace ${namespace}`, "toolrail list shows them all.");
  }

  async function findIfAny(namespace: string, caller = "local"): Promise<Target | undefined> {
    const tools = await listTools(namespace);
    const auth = tools.flatMap(authEntries).find(isSignIn);
    const origins = [...new Set(tools.map(({ binding }) => originOf(binding.base_url)))];
    return auth && { namespace, caller, auth, origins };
  }

  async function find(namespace: string, caller?: string): Promise<Target> {
    const target = await findIfAny(namespace, caller);
    if (target) return target;
    const nextStep = "Give the auth in its schema file a flow, or per_caller: true.";
    throw new ToolrailError("INVALID_ARGUMENT", `${namespace} has no sign-in`, nextStep);
  }

  async function findForCaller(namespace: string, caller: string | undefined): Promise<Target> {
    const target = await find(namespace, caller);
    if (caller === undefined || target.auth.per_caller) return target;
    const nextStep = "Name no caller, or set per_caller: true under auth in its schema file.";
    throw new ToolrailError("INVALID_ARGUMENT", `All callers share one sign-in to ${namespace}`, nextStep);
  }

  /** A source that would not list its tools before a sign-in is read again. */
  async function connected(target: Target): Promise<Login> {
    const { namespace, caller } = target;
    if (!(await listTools(namespace)).some(({ binding }) => "awaits_login" in binding)) return toLogin(target);
    const { refresh } = await import("@toolrail/catalog");
    const refreshed = await refresh(
      { ...parts, loadCredential: (name, auth, url) => load(name, auth, url, caller) },
      namespace,
    );
    if (refreshed.ok) return toLogin(target);
    const message = `The sign-in is stored, but the tools could not be listed: ${refreshed.error.message}`;
    throw new ToolrailError(refreshed.error.code, message, `Run toolrail refresh ${namespace}.`);
  }

  async function load(namespace: string, auth: Auth, url: string, caller = "local") {
    const found = await signIn.credential({ namespace, caller, auth, origins: [originOf(url)] }, false);
    if (typeof found !== "object") return found;
    return "load" in found ? found.load() : undefined;
  }

  async function describe(target: Target): Promise<ConnectionStatus> {
    const { namespace, auth } = target;
    const flow = auth.type === "oauth2" && auth.flow === "device_code" ? auth.flow : "authorization_code";
    return {
      namespace,
      method: auth.type === "oauth2" ? flow : "key",
      per_caller: Boolean(auth.per_caller),
      is_connected: await signIn.isConnected(target),
      ...(auth.per_caller && { callers: await signIn.listCallers(target) }),
    };
  }

  // A list of a thousand tools reads their connection once.
  const byRequest = new WeakMap<object, Map<string, Promise<CredentialValue>>>();

  return {
    provide(variable, { caller, tool, requestKey }) {
      const { namespace, binding, requires = [] } = tool;
      const auth = findManaged(authEntries(tool), variable);
      if (!auth) return { cookies: (account) => signIn.cookieJar({ namespace, caller }, account) };
      const target = { namespace, caller, auth, origins: [originOf(binding.base_url)] };
      const isRequired = requires.includes(variable);
      const key = JSON.stringify([target, isRequired]);
      const known = byRequest.get(requestKey) ?? new Map<string, Promise<CredentialValue>>();
      // A connection that cannot be read disables its own tools, and does not fail a search.
      const credential = known.get(key) ?? signIn.credential(target, isRequired).catch(toFailure);
      byRequest.set(requestKey, known.set(key, credential));
      return credential;
    },
    async list(namespaces, caller) {
      const statuses: ConnectionStatus[] = [];
      for (const namespace of namespaces) {
        const target = await findIfAny(namespace, caller);
        if (target) statuses.push(await describe(target));
        // A server answers its other requests in between.
        await nextTurn();
      }
      return statuses;
    },
    load,
    begin: signIn.begin,
    find,
    async login(namespace, { caller, ...options }) {
      const target = await findForCaller(namespace, caller);
      await signIn.login(target, options);
      return connected(target);
    },
    finish: async (ticket, query) => connected(await signIn.finish(ticket, query, find)),
    saveKey: (target, key) => signIn.saveKey(target, key).then(() => connected(target)),
    async logout(namespace, caller) {
      const tools = await listTools(namespace);
      const session = { namespace, caller: caller ?? "local" };
      const hadCookies = await signIn.clearCookies(session);
      if (hadCookies) await parts.database.stores.cache?.drop(namespace);
      if (tools.some(({ binding }) => "cookies" in binding) && !tools.flatMap(authEntries).some(isSignIn))
        return { ...session, was_signed_in: hadCookies, revoked: false };
      const target = await findForCaller(namespace, caller);
      return { ...toLogin(target), ...(await signIn.logout(target)) };
    },
    async close() {
      store.close();
      await http.close();
    },
  };
}
