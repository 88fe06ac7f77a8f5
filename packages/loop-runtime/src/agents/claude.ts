import * as v from "valibot";
import type { Ending } from "../rules/events.ts";
import { type Driver, endingFor, figure, figureOrZero, flag, handlers, on, type Reading } from "./driver.ts";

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
      input_tokens: figureOrZero,
      output_tokens: figureOrZero,
      cache_read_input_tokens: figureOrZero,
      cache_creation_input_tokens: figureOrZero,
    }),
  ),
});

const modelUsage = v.object({
  inputTokens: figureOrZero,
  outputTokens: figureOrZero,
  cacheReadInputTokens: figureOrZero,
  cacheCreationInputTokens: figureOrZero,
  costBasis: v.optional(v.string()),
});

const result = v.object({
  subtype: v.string(),
  is_error: v.optional(v.boolean()),
  api_error_status: v.nullish(v.number()),
  result: v.optional(v.string()),
  errors: v.optional(v.array(v.string()), []),
  total_cost_usd: v.optional(figure),
  modelUsage: v.optional(v.record(v.string(), modelUsage), {}),
  permission_denials: v.optional(
    v.array(v.object({ tool_name: v.string(), tool_input: v.optional(v.record(v.string(), v.unknown()), {}) })),
    [],
  ),
});

const sum = (amounts: number[]) => amounts.reduce((total, amount) => total + amount, 0);

export const claude: Driver = {
  measures: ["tokens", "usd"],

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

  reader(reading) {
    // Each block of a message repeats that message's usage.
    const counted = new Map<string, number>();
    return handlers(
      on("system", { subtype: v.literal("init"), model: v.string() }, ({ model }) => {
        reading.model = model;
      }),
      on("assistant", { message, error: v.optional(v.string()) }, ({ message: { id, content, usage }, error }) => {
        const tokens = sum(Object.values(usage ?? {}));
        reading.usage = { tokens: (reading.usage.tokens ?? 0) + tokens - (counted.get(id) ?? 0), partial: true };
        counted.set(id, tokens);
        reading.activity = content.findLast(({ name }) => name)?.name;
        reading.isOver = false;
        if (error) reading.fault = { ended: API_ERRORS[error] ?? "failed", detail: error };
        else if (tokens > 0) reading.fault = undefined;
      }),
      on(
        "rate_limit_event",
        { rate_limit_info: v.object({ status: v.literal("rejected"), resetsAt: v.optional(figure) }) },
        ({ rate_limit_info: { resetsAt } }) => {
          reading.fault = { ended: "rate_limited", detail: "the usage limit is reached" };
          reading.retry_at = resetsAt && resetsAt * 1000;
        },
      ),
      on("result", result.entries, (event) => close(reading, event)),
    );
  },
};

function close(reading: Reading, event: v.InferOutput<typeof result>): void {
  // `usage` leaves out subagents. The figures are running totals, and a crash reports zeros.
  const models = Object.values(event.modelUsage);
  const tokens = sum(models.flatMap(({ costBasis: _, ...counts }) => Object.values(counts)));
  const isPriced = models.every(({ costBasis }) => costBasis !== "unknown");
  if (tokens > 0) reading.usage = { tokens, usd: isPriced ? event.total_cost_usd : undefined };

  reading.isOver = true;
  reading.text = event.result ?? "";
  reading.denials = event.permission_denials.map(({ tool_name, tool_input: { command, file_path } }) =>
    `${tool_name} ${command ?? file_path ?? ""}`.trim(),
  );
  const detail = event.errors.join("; ") || event.result || event.subtype;
  const ended = reading.fault?.ended ?? endingFor(event.api_error_status);
  reading.fault = event.is_error || event.subtype !== "success" ? { ended, detail } : undefined;
}
