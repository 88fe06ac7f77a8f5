import * as v from "valibot";
import type { Ending } from "../rules/events.ts";
import { amount, type Driver, endingFor, flag, handlers, on } from "./driver.ts";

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

  reader: (output) =>
    handlers(
      on("item.completed", { item }, ({ item: { type, text, command, status } }) => {
        if (type === "agent_message") output.text = text ?? "";
        if (status === "declined") output.denials.push(command ?? type);
        output.activity = command ?? type;
      }),
      // Cached and reasoning tokens are parts of these two.
      on("turn.completed", { usage: v.object({ input_tokens: amount, output_tokens: amount }) }, ({ usage }) => {
        output.usage = { tokens: usage.input_tokens + usage.output_tokens };
        output.isDone = true;
      }),
      // A bare `error` event may be a retry that then works.
      on("turn.failed", { error: v.object({ message: v.string() }) }, ({ error: { message } }) => {
        output.failure = { ended: classify(message), detail: message };
        output.isDone = true;
      }),
    ),
};

/** A failed turn has no code, only Codex's own message, which the model cannot write. */
function classify(message: string): Ending {
  if (/hit your usage limit|rate limit reached|at capacity|high demand/i.test(message)) return "rate_limited";
  return endingFor(Number(/status:? (\d{3})\b/.exec(message)?.[1]));
}
