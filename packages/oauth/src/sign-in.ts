import { randomUUID } from "node:crypto";
import { checkOptions, failure, type OptionRules, ToolrailError } from "@toolrail/error-shape";
import type { Auth, CookieJar, Credentials, CredentialValue } from "@toolrail/schema-core";
import { variablesOf } from "@toolrail/schema-core/http";
import type { Cipher } from "@toolrail/schema-core/secrets";
import { type CommandOptions, createCommandCredentials } from "./command.ts";
import { type Connection, openConnections } from "./connections.ts";
import { type CookieSession, cookiesId, openCookieJar } from "./cookies.ts";
import { type Attempt, finishCodeFlow, type Prompt, registerClient, runDeviceFlow, startCodeFlow } from "./flows.ts";
import {
  type Client,
  describeFailure,
  loginFailed,
  type OAuthSettings,
  refreshTokens,
  revokeToken,
  type Tokens,
  throwLoginFailed,
} from "./issuer.ts";
import { listenForRedirect } from "./loopback.ts";
import type { ConnectionStore } from "./store.ts";

const LOGIN_SECONDS = 600;

/** Whose account, at which API. `caller` matters only if `auth` has `per_caller`. */
export type Target = {
  namespace: string;
  caller: string;
  auth: Auth;
  /** The origins that get the credential. A sign-in is good only for those that it was made for. */
  origins: string[];
};

/** The options of `createSignIn`. */
export type SignInOptions = {
  store: ConnectionStore;
  cipher: Cipher;
  /** Looks up the variables that an `auth` entry names. It defaults to `process.env`. */
  variables?: Credentials;
  fetch?: typeof fetch;
  commands?: CommandOptions;
  /** The page on which a caller's person can connect an account, if there is one. */
  link?(target: Target): string | undefined;
};

/** How a sign-in reaches the person. */
export type LoginOptions = {
  /** Called with the address that the person must open. */
  onPrompt(prompt: Prompt): void;
  /** Asks for an API key, if the namespace takes one in place of OAuth. */
  askKey?(): Promise<string>;
  signal?: AbortSignal;
};

/** Signs people in, and supplies the credentials that result. Its methods throw `ToolrailError`. */
export type SignIn = {
  /** What a `CredentialProvider` should return. It sends no request and runs no program until the credential is used. */
  credential(target: Target, isRequired?: boolean): Promise<CredentialValue>;
  /** Signs in from this machine: through a loopback redirect, the device flow, or a pasted key. */
  login(target: Target, options: LoginOptions): Promise<void>;
  /** Starts a sign-in on a web server. The encrypted `ticket` must be kept in the browser that goes to `url`. */
  begin(target: Target, redirectUri: string): Promise<{ url: string; ticket: string }>;
  /** Ends what `begin` started. `find` gives the current settings of the namespace that the ticket names. */
  finish(
    ticket: string | undefined,
    query: URLSearchParams,
    find: (namespace: string, caller: string) => Promise<Target>,
  ): Promise<Target>;
  saveKey(target: Target, key: string): Promise<void>;
  isConnected(target: Target): Promise<boolean>;
  /** The callers that have connected an account of their own. */
  listCallers(target: Omit<Target, "caller">): Promise<string[]>;
  /** Forgets a connection, and revokes it if the authorization server offers that. */
  logout(target: Target): Promise<{ was_signed_in: boolean; revoked: boolean }>;
  /** A caller's cookies. They are forgotten when `account` changes. */
  cookieJar(session: CookieSession, account: string): CookieJar;
  /** Returns whether there were any. */
  clearCookies(session: CookieSession): Promise<boolean>;
};

type Ticket = Attempt & Pick<Target, "namespace" | "caller"> & { id: string; expires_at: number };

const OPTIONS: OptionRules<SignInOptions> = {
  store: "object",
  cipher: "object",
  variables: "function",
  fetch: "function",
  commands: "object",
  link: "function",
};

/** The token endpoint is part of the id, so that a refresh token never goes to another one. */
function connectionId({ namespace, caller, auth }: Target): string {
  const kind = auth.type === "oauth2" ? auth.token_url : variablesOf(auth).join();
  return JSON.stringify([namespace, auth.per_caller ? caller : null, kind]);
}

function readTicket(cipher: Cipher, encrypted = ""): Ticket {
  try {
    return cipher.decrypt(encrypted, "sign-in");
  } catch {
    throw loginFailed("it was not started in this browser, or has already ended");
  }
}

/**
 * Creates the sign-ins of one store. Any number of processes can share the store, if they share the cipher's key.
 *
 * @example
 * const signIn = createSignIn({ store: sqliteConnections("connections.db"), cipher });
 * await signIn.login(target, { onPrompt: ({ url }) => console.error(`Open ${url}`) });
 */
export function createSignIn(options: SignInOptions): SignIn {
  checkOptions(options, OPTIONS, "options");
  const { store, cipher, variables = (name) => process.env[name], fetch: send = fetch } = options;
  const connections = openConnections(store, cipher);
  const fromCommand = createCommandCredentials(options.commands);
  const read = (name: string | undefined) => (name && variables(name)?.trim()) || undefined;

  function configuredClient(auth: OAuthSettings): Client | undefined {
    const id = auth.client_id ?? read(auth.client_id_env) ?? auth.client_metadata_url;
    return id ? { id, secret: read(auth.client_secret_env) } : undefined;
  }

  async function findClient(auth: OAuthSettings, redirectUri?: string): Promise<Client> {
    const client = configuredClient(auth) ?? (auth.registration_url && (await registerClient(auth, send, redirectUri)));
    if (client) return client;
    const setting = auth.client_id_env ?? "client_id under auth in the schema file";
    throw loginFailed("no client is configured", `Register an application with the provider, and set ${setting}.`);
  }

  /** A configured secret is read at each use and never stored, so that it can be changed. */
  function clientOf(auth: OAuthSettings, { client = { id: "" } }: Connection): Client {
    const configured = configuredClient(auth);
    return configured?.id === client.id ? configured : client;
  }

  function saveTokens(target: Target, auth: OAuthSettings, client: Client, { subject, ...tokens }: Tokens) {
    return connections.put(connectionId(target), {
      ...tokens,
      // A server that does not say who signed in may have let in anybody, so that counts as a new account.
      account: subject ?? randomUUID(),
      origins: target.origins,
      client: configuredClient(auth) ? { id: client.id } : client,
    });
  }

  async function saveKey(target: Target, given: string): Promise<void> {
    const value = given.trim();
    if (!/^\P{Cc}{1,16384}$/u.test(value)) throw loginFailed("the key must be one line of text");
    await connections.put(connectionId(target), { value, account: value, origins: target.origins });
  }

  function loginRequired(target: Target, reason: string) {
    const { namespace, caller, auth } = target;
    const login_url = auth.per_caller ? options.link?.(target) : undefined;
    const named = /^[\w@.:-]+$/.test(caller) ? caller : "NAME";
    const flag = auth.per_caller && caller !== "local" ? ` --caller ${named}` : "";
    const action = login_url ? `open ${login_url}` : `run toolrail login ${namespace}${flag}`;
    const details = { safe_to_retry: true, ...(login_url && { login_url }) };
    return ["LOGIN_REQUIRED", reason, `Ask a person to ${action}, then call again.`, details] as const;
  }

  async function findConnection(target: Target): Promise<Connection | undefined> {
    const connection = await connections.get(connectionId(target));
    return target.origins.every((origin) => connection?.origins.includes(origin)) ? connection : undefined;
  }

  async function loadToken(target: Target, account: string, rejected?: string): Promise<string> {
    const { namespace } = target;
    // Only OAuth gives a connection a refresh token.
    const auth = target.auth as OAuthSettings;
    const connection = await connections
      .fresh(connectionId(target), rejected, (old, token) => refreshTokens(auth, clientOf(auth, old), token, send))
      .catch((thrown: unknown) => {
        if (thrown instanceof ToolrailError) throw thrown;
        const message = `The sign-in to ${namespace} could not be refreshed: ${describeFailure(thrown)}`;
        const nextStep = `Call again later. If this goes on, ask a person to run toolrail login ${namespace}.`;
        throw new ToolrailError("UPSTREAM_ERROR", message, nextStep);
      });
    if (!connection)
      throw new ToolrailError(...loginRequired(target, `The sign-in to ${namespace} has expired or was revoked`));
    if (connection.account === account) return connection.value;
    const message = `Another account signed in to ${namespace} during this request`;
    throw new ToolrailError("LOGIN_REQUIRED", message, "Call again, if that account should be used.");
  }

  async function loginWithOAuth(target: Target, auth: OAuthSettings, { onPrompt }: LoginOptions, signal: AbortSignal) {
    if (auth.flow === "device_code") {
      const client = await findClient(auth);
      return saveTokens(target, auth, client, await runDeviceFlow(auth, client, send, onPrompt, signal));
    }
    const redirect = await listenForRedirect(auth.redirect_port ?? 0, signal);
    try {
      const { url, attempt } = await startCodeFlow(auth, await findClient(auth, redirect.uri), redirect.uri);
      signal.throwIfAborted();
      onPrompt({ url });
      await saveTokens(
        target,
        auth,
        attempt.client,
        await finishCodeFlow(auth, attempt, await redirect.returned, send),
      );
    } finally {
      redirect.close();
    }
  }

  return {
    async credential(target, isRequired = true) {
      const { auth, namespace } = target;
      if (auth.type !== "oauth2" && auth.command) return fromCommand(auth.command);
      const shared = auth.per_caller ? undefined : read(auth.env);
      if (shared) return shared;
      const connection = await findConnection(target);
      if (connection) {
        const { account } = connection;
        return { account: async () => account, load: (rejected) => loadToken(target, account, rejected) };
      }
      // With no client to sign in to, the token's variable is what is missing.
      const needsVariable = auth.type === "oauth2" && auth.env && !auth.per_caller && !configuredClient(auth);
      if (!isRequired || needsVariable) return undefined;
      return failure(...loginRequired(target, `${namespace} needs a sign-in`));
    },

    async login(target, given) {
      const { auth } = target;
      if (auth.type !== "oauth2") return saveKey(target, (await given.askKey?.()) ?? "");
      const signal = AbortSignal.any([
        AbortSignal.timeout(LOGIN_SECONDS * 1000),
        ...(given.signal ? [given.signal] : []),
      ]);
      await loginWithOAuth(target, auth, given, signal).catch((thrown: unknown) => {
        if (!signal.aborted) throwLoginFailed(thrown);
        throw loginFailed(given.signal?.aborted ? "it was cancelled" : "it was not completed in time");
      });
    },

    async begin(target, redirectUri) {
      const { auth, namespace, caller } = target;
      if (auth.type !== "oauth2" || !auth.authorization_url)
        throw loginFailed("there is no authorization_url", `Run toolrail login ${namespace} --caller NAME.`);
      const client = await findClient(auth, redirectUri).catch(throwLoginFailed);
      const { url, attempt } = await startCodeFlow(auth, client, redirectUri);
      const expires_at = Date.now() + LOGIN_SECONDS * 1000;
      const ticket: Ticket = { ...attempt, namespace, caller, id: connectionId(target), expires_at };
      return { url, ticket: cipher.encrypt(ticket, "sign-in") };
    },

    async finish(encrypted, query, find) {
      const ticket = readTicket(cipher, encrypted);
      if (ticket.expires_at < Date.now()) throw loginFailed("it was not completed in time");
      const target = await find(ticket.namespace, ticket.caller);
      const { auth } = target;
      if (auth.type !== "oauth2" || connectionId(target) !== ticket.id) throw loginFailed("its settings have changed");
      await saveTokens(
        target,
        auth,
        ticket.client,
        await finishCodeFlow(auth, ticket, query, send).catch(throwLoginFailed),
      );
      return target;
    },

    saveKey,
    isConnected: async (target) => (await findConnection(target)) !== undefined,
    async listCallers(target) {
      return (await store.ids()).flatMap((id) => {
        const [, caller] = JSON.parse(id);
        return caller && id === connectionId({ ...target, caller }) ? [caller] : [];
      });
    },
    cookieJar: (session, account) => openCookieJar(store, cipher, session, account),
    clearCookies: (session) => connections.remove(cookiesId(session)),

    async logout(target) {
      const [{ auth }, id] = [target, connectionId(target)];
      const old = await connections.get(id).catch(() => undefined);
      const was_signed_in = await connections.remove(id);
      if (!old || auth.type !== "oauth2") return { was_signed_in, revoked: false };
      return {
        was_signed_in,
        revoked: await revokeToken(auth, clientOf(auth, old), old.refresh_token ?? old.value, send),
      };
    },
  };
}
