import * as v from "valibot";
import type { Ending } from "../rules/events.ts";
import { type Driver, endingFor, figure, flag, handlers, on } from "./driver.ts";

const SANDBOXES = { read: "read-only", edit: "workspace-write", full: "danger-full-access" };

const item = v.object({
  type: v.string(),
  text: v.optional(v.string()),
  command: v.optional(v.string()),
  status: v.optional(v.string()),
});

export const codex: Driver = {
  measures: ["tokens"],

  launch: ({ permissions, model, notesFolder }) => ({
    args: [
      ...["exec", "--json", "--skip-git-repo-check", "--sandbox", SANDBOXES[permissions]],
      ...flag("--add-dir", notesFolder),
      ...flag("--model", model),
    ],
  }),

  reader: (reading) =>
    handlers(
      on("item.completed", { item }, ({ item: { type, text, command, status } }) => {
        if (type === "agent_message") reading.text = text ?? "";
        if (status === "declined") reading.denials.push(command ?? type);
        reading.activity = command ?? type;
      }),
      // Cached and reasoning tokens are parts of these two.
      on("turn.completed", { usage: v.object({ input_tokens: figure, output_tokens: figure }) }, ({ usage }) => {
        reading.usage = { tokens: usage.input_tokens + usage.output_tokens };
        reading.isOver = true;
      }),
      // A bare `error` event may be a retry that then works.
      on("turn.failed", { error: v.object({ message: v.string() }) }, ({ error: { message } }) => {
        reading.fault = { ended: classify(message), detail: message };
        reading.isOver = true;
      }),
    ),
};

/** A failed turn has no code, only Codex's own message, which the model cannot write. */
function classify(message: string): Ending {
  if (/hit your usage limit|rate limit reached|at capacity|high demand/i.test(message)) return "rate_limited";
  return endingFor(Number(/status:? (\d{3})\b/.exec(message)?.[1]));
}
