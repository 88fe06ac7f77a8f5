import { signal } from "@preact/signals";
import { Notice, notice, pauseActions } from "./action.tsx";
import { useAnswer } from "./api.ts";
import { ErrorNotice } from "./outcome.tsx";
import { Overview } from "./overview.tsx";
import { PAGES, type Page } from "./pages.ts";
import { silentSince, token } from "./session.ts";
import { Time } from "./values.tsx";

const FIRST: Page = { name: "Now", View: Overview };
const MENU = [FIRST, ...PAGES];

const address = signal(location.hash);
addEventListener("hashchange", () => {
  address.value = location.hash;
  notice.value = undefined;
  pauseActions();
});

export function Layout() {
  // Asked again and again, so that a replaced token or a frozen server is noticed on every page.
  const { data: session, error } = useAnswer("session", {}, { live: 5000 });
  const [name, chosen] = address.value.slice(1).split("/");
  const page = MENU.find((each) => each.name.toLowerCase() === name) ?? FIRST;
  const signOut = () => {
    token.value = "";
    location.reload();
  };
  return (
    <>
      <header>
        <h1>Toolrail</h1>
        <nav aria-label="Pages">
          {session && MENU.map((each) => <MenuLink key={each.name} page={each} isCurrent={each === page} />)}
        </nav>
        <div class="row">
          <span class="quiet">{session?.caller}</span>
          <button type="button" onClick={signOut}>
            Sign out
          </button>
        </div>
      </header>
      <main>{session && <page.View chosen={chosen} />}</main>
      <div class="overlay">
        {silentSince.value && (
          <p class="fault" role="alert">
            The server has not answered since <Time at={silentSince.value} />. What you see may be out of date.
          </p>
        )}
        <ErrorNotice error={error} />
        <Notice />
      </div>
    </>
  );
}

const useNothing = () => undefined;

function MenuLink({ page: { name, useWaiting }, isCurrent }: { page: Page; isCurrent: boolean }) {
  const count = (useWaiting ?? useNothing)()?.items?.length ?? 0;
  return (
    <a href={`#${name.toLowerCase()}`} aria-current={isCurrent ? "page" : undefined}>
      {name} {count > 0 && <span class="count">{count < 50 ? count : "50+"}</span>}
    </a>
  );
}
