import type { Listed } from "@toolrail/gateway";
import { Markdown } from "../markdown.tsx";

/** What a tool does. Why it is disabled stands apart, and not as the label that an agent gets in the text. */
export function Description({ tool: { description, disabled }, isInline }: { tool: Listed; isInline?: boolean }) {
  return (
    <>
      <Markdown isInline={isInline} text={description.replace(` [disabled: ${disabled}]`, "")} />
      {disabled && <span class="warning reason">Disabled: {disabled}</span>}
    </>
  );
}
