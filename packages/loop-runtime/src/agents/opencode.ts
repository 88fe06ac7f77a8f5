import * as v from "valibot";
import type { Usage } from "../rules/events.ts";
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

type Step = v.InferOutput<typeof step>;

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
const subagent = v.object({
  tool: v.literal("task"),
  state: v.object({ metadata: v.object({ sessionId: v.pipe(v.string(), v.regex(/^\w+$/)) }) }),
});
const session = v.object({ messages: v.array(v.object({ parts: v.array(v.unknown()) })) });
const DENIED = /^(Error: )?The user (rejected permission|has specified a rule)/;

export const opencode: Driver = {
  measures: ["tokens", "usd"],
  hosts: [],
  variables: ["OPENCODE_*"],

  launch: (launch) => ({
    args: ["run", "--format", "json", ...flag("--model", launch.model)],
    env: { OPENCODE_PERMISSION: JSON.stringify(permissionsFor(launch)) },
  }),

  reader(output) {
    const steps: Step[] = [];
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
      // A subagent works in a session of its own, whose events are not printed.
      on("tool_use", { part: subagent }, ({ part }) => {
        output.uncounted.push(part.state.metadata.sessionId);
      }),
      on("step_finish", { part: step }, ({ part }) => {
        steps.push(part);
        output.usage = sumUsage(steps);
        output.isDone = part.reason === "stop";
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

  async readSession(id, { run }) {
    const parts = v.parse(session, JSON.parse(await run(["export", id]))).messages.flatMap(({ parts }) => parts);
    return {
      usage: sumUsage(parts.flatMap((part) => (v.is(step, part) ? v.parse(step, part) : []))),
      children: parts.flatMap((part) => (v.is(subagent, part) ? part.state.metadata.sessionId : [])),
    };
  },
};

function sumUsage(steps: Step[]): Usage {
  let [tokens, usd] = [0, 0];
  for (const { cost, tokens: used } of steps) {
    tokens += used.input + used.output + used.reasoning + used.cache.read + used.cache.write;
    usd += cost;
  }
  // A model that it has no price for costs 0.
  return { tokens: tokens || undefined, usd: usd || undefined };
}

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
