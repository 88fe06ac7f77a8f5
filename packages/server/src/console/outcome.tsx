// The page shows all that the server said. A field that has no view of its own is listed by its name.
import type { ToolError } from "@toolrail/error-shape";
import type { Result } from "@toolrail/gateway";
import type { ContentBlock } from "@toolrail/schema-core";
import type { ComponentChildren } from "preact";
import { Facts, Json, Warnings } from "./values.tsx";

type ErrorProps = { error: ToolError | undefined; children?: ComponentChildren };

export function ErrorNotice({ error, children }: ErrorProps) {
  if (!error) return null;
  const { code, message, next_step, ...details } = error;
  return (
    <div class="fault" role="alert">
      <p>
        <strong>{message}</strong>
      </p>
      <p class="quiet">{next_step}</p>
      <Facts of={{ code: <code>{code}</code>, ...details }} />
      {children}
    </div>
  );
}

/** With `isBrief`, the data is folded. `children` are the actions that follow from the result. */
type OutcomeProps = { result: Result; isBrief?: boolean; children?: ComponentChildren };

export function Outcome({ result, isBrief, children }: OutcomeProps) {
  if (!result.ok) return <ErrorNotice error={result.error}>{children}</ErrorNotice>;
  const { ok: _, next: __, status, data, content, warnings, truncated, ...rest } = result;
  const { dry_run, replayed, cached, age_seconds, ...facts } = rest;
  const { part, parts, ...cut } = truncated ?? {};
  return (
    <div class="outcome">
      <div class="row">
        <span class={`badge ${warnings?.length ? "warn" : "good"}`}>
          {dry_run ? "dry run: nothing was sent" : (status ?? "done")}
          {warnings?.length ? ", with warnings" : ""}
        </span>
        {cached && <span class="badge warn">cached {age_seconds} s ago</span>}
        {replayed && <span class="badge warn">replayed: nothing was written now</span>}
        {parts && <span class="quiet">{`Part ${part} of ${parts}`}</span>}
        {children}
        {data !== undefined && isBrief && (
          <details>
            <summary class="quiet">The server's answer</summary>
            <Json value={data} />
          </details>
        )}
      </div>
      <Warnings texts={warnings} />
      <Facts of={{ ...facts, ...cut }} />
      {content?.map((block) => (
        <Content key={block} block={block} />
      ))}
      {data !== undefined && !isBrief && <Json value={data} />}
    </div>
  );
}

function Content({ block }: { block: ContentBlock }) {
  const { type, data, mimeType }: Record<string, unknown> = block;
  const source = `data:${mimeType};base64,${data}`;
  if (type === "image") return <img src={source} alt="From the tool's reply" />;
  if (type !== "audio" && type !== "file") return <Json value={block} />;
  return (
    <a href={source} download={type}>
      Save the {type} ({mimeType})
    </a>
  );
}
