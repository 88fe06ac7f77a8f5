import "./style.css";
import type { ToolError } from "@toolrail/error-shape";
import { render } from "preact";
import { useEffect, useState } from "preact/hooks";
import { ask, token, useAnswer } from "./api.ts";
import { Approvals } from "./approvals.tsx";
import { Grades } from "./grades.tsx";
import { Loops } from "./loops.tsx";
import { ErrorNotice } from "./parts.tsx";
import { Tools } from "./tools.tsx";
import { Writes } from "./writes.tsx";

const PAGES = ["Tools", "Grades", "Writes", "Approvals", "Loops"];

/** The page and what is chosen on it, from an address such as `#tools/shop_getOrder`. */
function useRoute(): [page: string, chosen: string | undefined] {
  const [hash, setHash] = useState(location.hash);
  useEffect(() => {
    const follow = () => setHash(location.hash);
    addEventListener("hashchange", follow);
    return () => removeEventListener("hashchange", follow);
  }, []);
  const [page, chosen] = hash.slice(1).split("/");
  return [PAGES.find((name) => name.toLowerCase() === page) ?? "Tools", chosen];
}

function Console({ caller, signOut }: { caller: string; signOut(): void }) {
  const [page, chosen] = useRoute();
  const approvals = useAnswer("approvals", {}, true);
  const waiting = approvals.data?.length ?? 0;
  return (
    <>
      <header>
        <h1>Toolrail</h1>
        <nav>
          {PAGES.map((name) => (
            <a key={name} href={`#${name.toLowerCase()}`} aria-current={name === page ? "page" : undefined}>
              {name} {name === "Approvals" && waiting > 0 && <span class="badge warn">{waiting}</span>}
            </a>
          ))}
        </nav>
        <span class="quiet">{caller}</span>
        <button type="button" onClick={signOut}>
          Sign out
        </button>
      </header>
      <main>
        {page === "Tools" && <Tools chosen={chosen} />}
        {page === "Grades" && <Grades chosen={chosen} />}
        {page === "Writes" && <Writes />}
        {page === "Approvals" && <Approvals {...approvals} />}
        {page === "Loops" && <Loops chosen={chosen} />}
      </main>
    </>
  );
}

function App() {
  const [session, setSession] = useState<{ caller?: string; error?: ToolError }>();
  const enter = async (typed: string) => {
    token.set(typed.trim());
    const answer = token.get() ? await ask("session", {}) : undefined;
    setSession(answer?.ok ? answer.data : { error: answer?.error });
  };
  useEffect(() => void enter(token.get()), []);

  if (!session) return null;
  if (session.caller) return <Console caller={session.caller} signOut={() => enter("")} />;
  const submit = (event: SubmitEvent) => {
    event.preventDefault();
    enter(String(new FormData(event.target as HTMLFormElement).get("token")));
  };
  return (
    <form class="card sign-in" onSubmit={submit}>
      <h1>Toolrail</h1>
      <label>
        Operator token
        <input name="token" type="password" required ref={(input) => input?.focus()} />
      </label>
      <p class="quiet">
        toolrail serve says where it is kept when it starts. An agent's token does not open the console.
      </p>
      <ErrorNotice error={session.error}> </ErrorNotice>
      <button type="submit" class="main">
        Sign in
      </button>
    </form>
  );
}

render(<App />, document.body);
