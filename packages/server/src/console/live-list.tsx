// Nothing moves under the pointer.
import type { ComponentChildren } from "preact";
import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";
import { IsGone, pauseActions } from "./action.tsx";

type LiveListProps<Item> = {
  label: string;
  /** Undefined until the first answer. For another query, give the list another `key`. */
  items: Item[] | undefined;
  keyOf(item: Item): string;
  empty: ComponentChildren;
  /** A row that is gone shows its last content, and its action buttons are off. */
  children(item: Item, isGone: boolean): ComponentChildren;
};

/**
 * A list whose rows keep their places. A row is updated in place, and one that is gone stays, dimmed. A new row is added
 * at once if it belongs at the end, and otherwise when the person asks.
 */
export function LiveList<Item>({ label, items, keyOf, empty, children }: LiveListProps<Item>) {
  const shown = useRef(new Map<string, Item>()).current;
  const [, rerender] = useState({});
  const section = usePauseOnMove();
  if (!items) return <p class="empty">Loading…</p>;

  const current = new Map(items.map((item) => [keyOf(item), item]));
  const lastShown = items.findLastIndex((item) => shown.has(keyOf(item)));
  for (const [index, item] of items.entries())
    if (index > lastShown || shown.has(keyOf(item))) shown.set(keyOf(item), item);
  const added = [...current.keys()].filter((key) => !shown.has(key)).length;
  const gone = [...shown.keys()].filter((key) => !current.has(key)).length;
  const refresh = () => {
    shown.clear();
    pauseActions();
    rerender({});
  };

  return (
    <section ref={section} aria-label={label}>
      <div class="row list-changes" aria-live="polite">
        <span class="quiet">{current.size === 0 && shown.size > 0 ? empty : label}</span>
        {added + gone > 0 && (
          <button type="button" class={added > 0 ? "main" : ""} onClick={refresh}>
            {added > 0 ? `Show ${added} new` : `Clear ${gone} gone`}
          </button>
        )}
      </div>
      {shown.size === 0 && <p class="empty">{empty}</p>}
      <ul class="rows">
        {[...shown].map(([key, item]) => (
          <Row key={key} isGone={!current.has(key)}>
            {children(item, !current.has(key))}
          </Row>
        ))}
      </ul>
    </section>
  );
}

/** An error that appears above a list moves all its rows, so actions pause. */
function usePauseOnMove() {
  const element = useRef<HTMLElement>(null);
  const top = useRef<number>();
  useLayoutEffect(() => {
    if (top.current !== undefined && top.current !== element.current?.offsetTop) pauseActions();
    top.current = element.current?.offsetTop;
  });
  return element;
}

/** A row that changes its height moves those below it, so actions pause. */
function Row({ isGone, children }: { isGone: boolean; children: ComponentChildren }) {
  const row = useRef<HTMLLIElement>(null);
  useEffect(() => {
    let reports = 0;
    const observer = new ResizeObserver(() => reports++ > 0 && pauseActions());
    if (row.current) observer.observe(row.current);
    return () => observer.disconnect();
  }, []);
  return (
    <li ref={row} class={isGone ? "gone" : undefined}>
      <IsGone.Provider value={isGone}>{children}</IsGone.Provider>
    </li>
  );
}
