import * as v from "valibot";
import type { Ending } from "../rules/events.ts";
import { type AgentOutput, amount, amountOrZero, type Driver, endingFor, flag, handlers, on } from "./driver.ts";

const MODES = { read: "dontAsk", edit: "acceptEdits", full: "bypassPermissions" };

const API_ERRORS: Record<string, Ending> = {
  rate_limit: "rate_limited",
  overloaded: "rate_limited",
  server_error: "rate_limited",
  authentication_failed: "blocked",
  oauth_org_not_allowed: "blocked",
  account_on_hold: "blocked",
  verification_required: "blocked",
  billing_error: "blocked",
  model_not_found: "blocked",
};

const message = v.object({
  id: v.optional(v.string(), ""),
  content: v.array(v.object({ name: v.optional(v.string()) })),
  usage: v.nullish(
    v.object({
      input_tokens: amountOrZero,
      output_tokens: amountOrZero,
      cache_read_input_tokens: amountOrZero,
      cache_creation_input_tokens: amountOrZero,
    }),
  ),
});

const modelUsage = v.object({
  inputTokens: amountOrZero,
  outputTokens: amountOrZero,
  cacheReadInputTokens: amountOrZero,
  cacheCreationInputTokens: amountOrZero,
  costBasis: v.optional(v.string()),
});

const result = v.object({
  subtype: v.string(),
  is_error: v.optional(v.boolean()),
  api_error_status: v.nullish(v.number()),
  result: v.optional(v.string()),
  errors: v.optional(v.array(v.string()), []),
  total_cost_usd: v.optional(amount),
  modelUsage: v.optional(v.record(v.string(), modelUsage), {}),
  permission_denials: v.optional(
    v.array(v.object({ tool_name: v.string(), tool_input: v.optional(v.record(v.string(), v.unknown()), {}) })),
    [],
  ),
});

const sum = (amounts: number[]) => amounts.reduce((total, amount) => total + amount, 0);

export const claude: Driver = {
  measures: ["tokens", "usd"],
  hosts: ["api.anthropic.com"],
  variables: ["ANTHROPIC_*", "CLAUDE_CODE_*"],

  launch({ permissions, commands, model, notesFolder, usd }) {
    const rules = commands.flatMap((command) => [`Bash(${command})`, `Bash(${command} *)`]);
    const args = [
      ...["-p", "--output-format", "stream-json", "--verbose", "--permission-mode", MODES[permissions]],
      ...(permissions === "read" ? ["--tools", "Read,Glob,Grep", "--strict-mcp-config"] : []),
      ...flag("--allowedTools", rules.join(",") || undefined),
      ...flag("--add-dir", notesFolder),
      ...flag("--model", model),
      ...flag("--max-budget-usd", usd && Math.max(usd, 0.01).toFixed(2)),
    ];
    return { args };
  },

  reader(output) {
    // Each block of a message repeats that message's usage.
    const counted = new Map<string, number>();
    return handlers(
      on("system", { subtype: v.literal("init"), model: v.string() }, ({ model }) => {
        output.model = model;
      }),
      on("assistant", { message, error: v.optional(v.string()) }, ({ message: { id, content, usage }, error }) => {
        const tokens = sum(Object.values(usage ?? {}));
        const total = (output.usage.tokens ?? 0) + tokens - (counted.get(id) ?? 0);
        if (total > 0) output.usage = { tokens: total, partial: true };
        counted.set(id, tokens);
        output.activity = content.findLast(({ name }) => name)?.name;
        output.isDone = false;
        if (error) output.failure = { ended: API_ERRORS[error] ?? "failed", detail: error };
        else if (tokens > 0) output.failure = undefined;
      }),
      on(
        "rate_limit_event",
        { rate_limit_info: v.object({ status: v.literal("rejected"), resetsAt: v.optional(amount) }) },
        ({ rate_limit_info: { resetsAt } }) => {
          output.failure = { ended: "rate_limited", detail: "the usage limit is reached" };
          output.retry_at = resetsAt && resetsAt * 1000;
        },
      ),
      on("result", result.entries, (event) => close(output, event)),
    );
  },
};

function close(output: AgentOutput, event: v.InferOutput<typeof result>): void {
  // `usage` leaves out subagents. The figures are running totals, and a crash reports zeros.
  const models = Object.values(event.modelUsage);
  const tokens = sum(models.flatMap(({ costBasis: _, ...counts }) => Object.values(counts)));
  const isPriced = models.every(({ costBasis }) => costBasis !== "unknown");
  if (tokens > 0) output.usage = { tokens, usd: isPriced ? event.total_cost_usd : undefined };

  output.isDone = true;
  output.text = event.result ?? "";
  output.denials = event.permission_denials.map(({ tool_name, tool_input: { command, file_path } }) =>
    `${tool_name} ${command ?? file_path ?? ""}`.trim(),
  );
  const detail = event.errors.join("; ") || event.result || event.subtype;
  const ended = output.failure?.ended ?? endingFor(event.api_error_status);
  output.failure = event.is_error || event.subtype !== "success" ? { ended, detail } : undefined;
}
