import type { ToolError } from "@toolrail/error-shape";
import type { HomeSignIn } from "@toolrail/home";
import { useState } from "preact/hooks";
import { ActionButton, decide } from "./action.tsx";
import { useAnswer, useRead } from "./api.ts";
import { LiveList } from "./live-list.tsx";
import { ErrorNotice } from "./outcome.tsx";
import { request } from "./session.ts";
import { Badge } from "./values.tsx";

type Connection = Awaited<ReturnType<HomeSignIn["list"]>>[number];

/** Where a sign-in goes on: `url` in this browser, or `link` in that of a caller's person. */
type Started = { url?: string; link?: string };

const METHODS = { authorization_code: "OAuth", device_code: "OAuth with a device code", key: "A key" };

const pathTo = (namespace: string, caller = "") => `connections/${namespace}?${new URLSearchParams({ caller })}`;

export function useMissingCredentials() {
  const connections = useRead<Connection[]>("connections", undefined, { isBackground: true });
  const sources = useAnswer("sources", {}, { isBackground: true });
  const texts = connections.data &&
    sources.data && [
      ...connections.data.flatMap(({ namespace, per_caller, is_connected }) =>
        per_caller || is_connected ? [] : `${namespace} is not signed in`,
      ),
      ...sources.data.flatMap(({ name, missing_credentials }) =>
        missing_credentials.map((variable) => `${name} needs ${variable}`),
      ),
    ];
  const error: ToolError | undefined = connections.error ?? sources.error;
  return { items: texts?.map((text) => ({ key: text, text, href: "#connections" })), error };
}

export function Connections() {
  const { data, error } = useRead<Connection[]>("connections", undefined, { live: 10_000 });
  const sources = useAnswer("sources", {});
  const lacking = sources.data?.filter(({ missing_credentials }) => missing_credentials.length > 0);
  return (
    <>
      <ErrorNotice error={error ?? sources.error} />
      <LiveList label="Sign-ins" items={data} keyOf={({ namespace }) => namespace} empty="No API has a sign-in.">
        {(connection) => <ConnectionCard {...connection} />}
      </LiveList>
      {data &&
        lacking?.map(({ name, missing_credentials }) => (
          <section key={name} class="card" aria-label={name}>
            <h2>
              {name} <Badge text="missing credential" tone="warn" />
            </h2>
            <p>
              Set <code>{missing_credentials.join(", ")}</code> in the server's environment, or in <code>.env</code> in
              its home.
            </p>
          </section>
        ))}
    </>
  );
}

function ConnectionCard({ namespace, method, per_caller, is_connected, callers = [] }: Connection) {
  const [started, setStarted] = useState<Started & { caller?: string }>();
  async function signIn(fields: FormData) {
    const caller = fields.get("caller")?.toString().trim();
    const asked = request<Started>(pathTo(namespace, caller), { method: "POST", json: { key: fields.get("key") } });
    const result = await asked;
    setStarted(result.ok ? { ...result.data, caller } : undefined);
    if (!result.ok || !(result.data?.url || result.data?.link)) await decide(`Sign in to ${namespace}`, asked);
  }
  const keyField = (
    <label>
      The API key, or user:password, for {namespace}
      <input name="key" type="password" autocomplete="off" required />
    </label>
  );
  const callerField = (
    <label>
      The caller whose person will connect {namespace}
      <input name="caller" autocapitalize="off" required />
    </label>
  );

  return (
    <section class="card" aria-label={namespace}>
      <h2>
        {namespace}{" "}
        {per_caller && <Badge text={`${callers.length} signed in`} tone={callers.length > 0 ? "good" : undefined} />}
        {!per_caller && (
          <Badge text={is_connected ? "signed in" : "not signed in"} tone={is_connected ? "good" : "warn"} />
        )}
      </h2>
      <p class="quiet">
        {METHODS[method]}. {per_caller ? "Each caller has its own account." : "All callers share one account."}
      </p>
      <div class="row">
        {method === "device_code" ? (
          <span>
            To sign in, run <code>toolrail login {namespace}</code> on the server.
          </span>
        ) : (
          <ActionButton asking={method === "key" && keyField} run={signIn}>
            {per_caller ? "Sign in as yourself" : is_connected ? "Sign in again" : "Sign in"}
          </ActionButton>
        )}
        {per_caller && method !== "device_code" && (
          <ActionButton asking={callerField} run={signIn}>
            Get a link for a caller
          </ActionButton>
        )}
        {!per_caller && <SignOut namespace={namespace} isOff={!is_connected} />}
      </div>
      {started?.url && (
        <p>
          <a href={started.url} target="_blank" rel="noreferrer" onClick={() => setTimeout(setStarted, 0, undefined)}>
            Continue at {new URL(started.url).host}
          </a>
        </p>
      )}
      {started?.link && (
        <p>
          Send this link to the person of {started.caller ?? "this caller"}. It grants nothing by itself:{" "}
          <a href={started.link} target="_blank" rel="noreferrer">
            {started.link}
          </a>
        </p>
      )}
      {per_caller && (
        <LiveList label="Callers" items={callers} keyOf={String} empty="No caller has signed in.">
          {(caller) => (
            <p class="row spread">
              {caller} <SignOut namespace={namespace} caller={caller} />
            </p>
          )}
        </LiveList>
      )}
    </section>
  );
}

function SignOut({ namespace, caller, isOff }: { namespace: string; caller?: string; isOff?: boolean }) {
  const title = `Sign ${caller ?? "every caller"} out of ${namespace}`;
  return (
    <ActionButton
      isDanger
      disabled={isOff}
      asking={<p>{title}? Its tools will fail until the next sign-in.</p>}
      run={() => decide(title, request(pathTo(namespace, caller), { method: "DELETE" }))}
    >
      Sign out
    </ActionButton>
  );
}
