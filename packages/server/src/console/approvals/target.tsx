import { isRecord } from "@toolrail/error-shape";
import { useContext, useEffect, useRef, useState } from "preact/hooks";
import { IsGone } from "../action.tsx";
import { useAnswer } from "../api.ts";
import { Time } from "../values.tsx";

/** JSON with spaces at which a line can wrap. */
const toLine = (value: unknown) => JSON.stringify(value, null, 1).replace(/\n */g, " ");
const isNested = (value: unknown) => typeof value === "object" && value !== null;

/** One field to a line, and nested ones last, so that the box shows as much of an object as it can. */
function toLines(value: unknown): string {
  if (!isRecord(value)) return toLine(value);
  return Object.entries(value)
    .sort(([, one], [, other]) => Number(isNested(one)) - Number(isNested(other)))
    .map(([name, field]) => `${JSON.stringify(name)}: ${toLine(field)}`)
    .join("\n");
}

/** The object that a call would act on. It is read only while it is in view, since that is a request to the API. */
export function Target({ id, position }: { id: string; position: number }) {
  const box = useRef<HTMLElement>(null);
  const [isInView, setInView] = useState(false);
  useEffect(() => {
    const observer = new IntersectionObserver((entries) => setInView(entries.at(-1)?.isIntersecting ?? false));
    if (box.current) observer.observe(box.current);
    return () => observer.disconnect();
  }, []);
  const isGone = useContext(IsGone);
  const {
    data: result,
    error,
    reload,
  } = useAnswer("target", { id, position }, { enabled: isInView && !isGone, isCostly: true });
  const target = result?.ok ? result.data : undefined;
  const problem = result?.ok === false ? result.error : error;
  return (
    <section ref={box} class="target" aria-label="Target">
      <div class="row spread">
        <span class="quiet line" title={target?.tool}>
          Target
          {target && (
            <>
              , read at <Time at={target.at} />
            </>
          )}
        </span>
        <button type="button" disabled={isGone} onClick={reload}>
          Read again
        </button>
      </div>
      {problem && <pre class="warn">Not shown. {problem.message}</pre>}
      {!problem && !target && <pre class="quiet">{isGone ? "Not read" : "Reading…"}</pre>}
      {!problem && target?.object !== undefined && <pre>{toLines(target.object)}</pre>}
      {!problem && target && target.object === undefined && <pre class="warn">{target.tool} does not find it.</pre>}
    </section>
  );
}
