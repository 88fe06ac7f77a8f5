import * as v from "valibot";
import { amount, amountOrZero, type Driver, endingFor, flag, handlers, type Launch, on } from "./driver.ts";

const step = v.object({
  reason: v.optional(v.string()),
  cost: amountOrZero,
  tokens: v.object({
    input: amount,
    output: amount,
    reasoning: amountOrZero,
    cache: v.optional(v.object({ read: amountOrZero, write: amountOrZero }), {}),
  }),
});

const error = v.object({
  name: v.string(),
  data: v.optional(
    v.object({
      message: v.optional(v.string()),
      statusCode: v.optional(v.number()),
      responseHeaders: v.optional(v.record(v.string(), v.string()), {}),
    }),
    {},
  ),
});

const toolUse = v.object({ tool: v.string(), state: v.object({ error: v.optional(v.string(), "") }) });
const DENIED = /^(Error: )?The user (rejected permission|has specified a rule)/;

export const opencode: Driver = {
  measures: ["tokens", "usd"],

  launch: (launch) => ({
    args: ["run", "--format", "json", ...flag("--model", launch.model)],
    env: { OPENCODE_PERMISSION: JSON.stringify(permissionsFor(launch)) },
  }),

  reader(output) {
    let [tokens, usd] = [0, 0];
    return handlers(
      on("step_start", {}, () => {
        output.isDone = false;
        output.usage = { ...output.usage, partial: true };
      }),
      on("text", { part: v.object({ text: v.string() }) }, ({ part }) => {
        output.text = part.text;
      }),
      on("tool_use", { part: toolUse }, ({ part: { tool, state } }) => {
        output.activity = tool;
        if (DENIED.test(state.error)) output.denials.push(tool);
      }),
      on("step_finish", { part: step }, ({ part: { reason, cost, tokens: used } }) => {
        tokens += used.input + used.output + used.reasoning + used.cache.read + used.cache.write;
        usd += cost;
        // A model that it has no price for costs 0.
        output.usage = { tokens: tokens || undefined, usd: usd || undefined };
        output.isDone = reason === "stop";
        output.failure = undefined;
      }),
      on("error", { error }, ({ error: { name, data } }) => {
        const ended = name === "ProviderAuthError" ? "blocked" : endingFor(data.statusCode);
        const seconds = Number(data.responseHeaders["retry-after"]);
        output.failure = { ended, detail: data.message ?? name };
        output.retry_at = seconds > 0 ? Date.now() + seconds * 1000 : undefined;
        output.isDone = true;
      }),
    );
  },
};

/** The last rule that matches wins. */
function permissionsFor({ permissions, commands, notesFolder }: Launch): Record<string, unknown> {
  if (permissions === "full") return { "*": "allow" };
  const only = (patterns: string[]) => Object.fromEntries([["*", "deny"], ...patterns.map((one) => [one, "allow"])]);
  return {
    edit: permissions === "edit" ? "allow" : "deny",
    bash: only(commands.flatMap((command) => [command, `${command} *`])),
    webfetch: "deny",
    external_directory: only(notesFolder ? [`${notesFolder}/*`] : []),
  };
}
