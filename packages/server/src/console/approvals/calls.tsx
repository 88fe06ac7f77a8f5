import type { ToolSummary } from "@toolrail/gateway";
import type { ComponentChildren } from "preact";
import { Markdown } from "../markdown.tsx";
import { Badge, Json } from "../values.tsx";

type Call = { tool: string; args?: unknown; handle?: string };
type CallsProps = {
  calls: Call[];
  tools?: Record<string, ToolSummary>;
  beside?(call: Call, position: number): ComponentChildren;
};

/** Calls in order, each with all its arguments and the handle by which later ones refer to it. */
export function Calls({ calls, tools, beside }: CallsProps) {
  return (
    <ol class="calls">
      {[...calls.entries()].map(([position, call]) => {
        const { tool, args, handle } = call;
        const summary = tools?.[tool];
        return (
          <li key={position} class="call">
            <div>
              <div class="row">
                {calls.length > 1 && <span class="quiet">{position + 1}.</span>}
                <code>
                  {handle && `@${handle} = `}
                  <strong>{tool}</strong>
                </code>
                {summary && <Badge text={summary.effect} />}
                {tools && !summary && <Badge text="not in the catalog" tone="bad" />}
              </div>
              {summary && (
                <div class="quiet">
                  <Markdown text={summary.description} isInline />
                </div>
              )}
              {args !== undefined && <Json value={args} />}
            </div>
            {beside?.(call, position)}
          </li>
        );
      })}
    </ol>
  );
}
