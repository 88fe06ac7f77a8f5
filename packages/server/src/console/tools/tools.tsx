import "./tools.css";
import { signal } from "@preact/signals";
import { keepPreviousData, useInfiniteQuery } from "@tanstack/preact-query";
import type { ToolError } from "@toolrail/error-shape";
import type { Listed } from "@toolrail/gateway";
import { useEffect, useRef } from "preact/hooks";
import { read, retryAfterError, unlessSilent, useAnswer } from "../api.ts";
import { ErrorNotice } from "../outcome.tsx";
import { Badge, Warnings } from "../values.tsx";
import { Description } from "./description.tsx";
import { Tool } from "./form.tsx";

const TYPING_PAUSE_MILLISECONDS = 150;

// They are kept while another page is open.
const query = signal("");
const namespace = signal("");

export function Tools({ chosen }: { chosen: string | undefined }) {
  return (
    <div class={chosen ? "split has-chosen" : "split"}>
      <section aria-label="Tools" class="tool-list">
        <Search />
        <ToolList chosen={chosen} />
      </section>
      {chosen ? <Tool key={chosen} name={chosen} /> : <p class="empty hint">Choose a tool to try it.</p>}
    </div>
  );
}

function Search() {
  const { data: namespaces = [] } = useAnswer("namespaces", {});
  const box = useRef<HTMLInputElement>(null);
  const pause = useRef<number>();
  const typed = () => {
    clearTimeout(pause.current);
    pause.current = window.setTimeout(() => {
      query.value = box.current?.value ?? "";
    }, TYPING_PAUSE_MILLISECONDS);
  };
  useEffect(() => {
    const jump = (event: KeyboardEvent) => {
      if (event.key !== "/" || (event.target as Element).matches("input, textarea, select")) return;
      event.preventDefault();
      box.current?.select();
    };
    addEventListener("keydown", jump);
    return () => removeEventListener("keydown", jump);
  }, []);
  const choose = (event: Event) => {
    namespace.value = (event.target as HTMLSelectElement).value;
  };
  return (
    <div class="filters">
      <input
        ref={box}
        type="search"
        aria-label="Search"
        placeholder="What do you want to do?  ( / )"
        defaultValue={query.peek()}
        onInput={typed}
      />
      <select aria-label="Namespace" value={namespace.value} onChange={choose}>
        <option value="">All ({namespaces.reduce((sum, { tools }) => sum + tools, 0)})</option>
        {namespaces.map(({ name, tools }) => (
          <option key={name} value={name}>{`${name} (${tools})`}</option>
        ))}
      </select>
    </div>
  );
}

function ToolList({ chosen }: { chosen: string | undefined }) {
  const scope = { query: query.value, namespace: namespace.value || undefined };
  const { data, error, hasNextPage, isFetching, fetchNextPage } = useInfiniteQuery({
    queryKey: ["tools", scope],
    initialPageParam: "",
    queryFn: ({ pageParam: token }) =>
      token ? read<Listed[]>("console/next", { token }) : read<Listed[]>("console/tools", scope),
    getNextPageParam: ({ next }) => next,
    placeholderData: keepPreviousData,
    refetchInterval: retryAfterError,
    refetchOnWindowFocus: false,
  });
  const pages = data?.pages ?? [];
  return (
    <div class="scrolls">
      <Warnings texts={pages[0]?.warnings} />
      {!data && !error && <p class="empty">Loading…</p>}
      {pages.length > 0 && (
        <ul class="choices">
          {pages
            .flatMap((page) => page.data ?? [])
            .map((tool) => (
              <li key={tool.name}>
                <a href={`#tools/${tool.name}`} aria-current={tool.name === chosen}>
                  <code>{tool.name}</code> <Badge text={tool.effect} />{" "}
                  {tool.grade !== "ungraded" && <Badge text={tool.grade} />}
                  <p class="quiet">
                    <Description isInline tool={tool} />
                  </p>
                </a>
              </li>
            ))}
        </ul>
      )}
      <ErrorNotice error={unlessSilent(error as ToolError | null)} />
      {hasNextPage && (
        <button type="button" aria-busy={isFetching} onClick={() => isFetching || fetchNextPage()}>
          Show more
        </button>
      )}
    </div>
  );
}
