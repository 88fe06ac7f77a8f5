import * as v from "valibot";
import type { Ending } from "../rules/events.ts";
import { amount, type Driver, flag, handlers, on } from "./driver.ts";

// Read-only runs use `default`, which denies whatever would prompt. An unattended model can leave `plan` mode by
// itself.
const MODES = { read: "default", edit: "auto_edit", full: "yolo" };

const ERRORS: Record<string, Ending> = {
  TerminalQuotaError: "rate_limited",
  RetryableQuotaError: "rate_limited",
  FatalAuthenticationError: "blocked",
};

const MAX_MESSAGE_LENGTH = 2 ** 18;
const error = v.object({ type: v.string(), message: v.string() });

export const gemini: Driver = {
  measures: ["tokens"],

  launch: ({ permissions, commands, model, notesFolder }) => ({
    args: [
      ...["--prompt", "Follow the instructions above.", "--output-format", "stream-json", "--skip-trust"],
      ...["--approval-mode", MODES[permissions]],
      ...commands.flatMap((command) => ["--allowed-tools", `run_shell_command(${command})`]),
      ...flag("--include-directories", notesFolder),
      ...flag("--model", model),
    ],
  }),

  reader: (output) =>
    handlers(
      on("init", { model: v.string() }, ({ model }) => {
        output.model = model;
      }),
      on("message", { role: v.literal("assistant"), content: v.string() }, ({ content }) => {
        output.text = (output.text + content).slice(-MAX_MESSAGE_LENGTH);
      }),
      on("tool_use", { tool_name: v.string() }, ({ tool_name }) => {
        output.text = "";
        output.activity = tool_name;
      }),
      on("tool_result", { error }, ({ error: { type, message } }) => {
        if (type === "policy_violation") output.denials.push(message);
      }),
      on(
        "result",
        { status: v.string(), error: v.optional(error), stats: v.optional(v.object({ total_tokens: amount })) },
        ({ status, error: { type = "", message = "it reported an error" } = {}, stats }) => {
          if (stats?.total_tokens) output.usage = { tokens: stats.total_tokens };
          if (status !== "success") output.failure = { ended: ERRORS[type] ?? "failed", detail: message };
          output.isDone = true;
        },
      ),
    ),
};
