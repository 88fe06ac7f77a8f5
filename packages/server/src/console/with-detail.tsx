import type { ComponentChildren } from "preact";
import { useEffect, useRef } from "preact/hooks";
import "./decisions.css";

type WithDetailProps = {
  page: string;
  chosen: string | undefined;
  list: ComponentChildren;
  hint: string;
  children: ComponentChildren;
};

/**
 * A list beside the item that the address names. Nothing is ever chosen for the person, so a new item cannot replace
 * the one that they are reading. A phone shows one or the other.
 */
export function WithDetail({ page, chosen, list, hint, children }: WithDetailProps) {
  const detail = useRef<HTMLDivElement>(null);
  useEffect(() => {
    if (!chosen) return;
    detail.current?.focus({ preventScroll: true });
    scrollTo(0, 0);
  }, [chosen]);
  return (
    <div class="split with-detail" data-chosen={Boolean(chosen)}>
      <div class="list">{list}</div>
      <div class="detail" key={chosen} ref={detail} tabIndex={-1}>
        <a class="back" href={`#${page}`}>
          ← All {page}
        </a>
        {chosen ? children : <p class="empty">{hint}</p>}
      </div>
    </div>
  );
}
