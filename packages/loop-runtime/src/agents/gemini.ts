import * as v from "valibot";
import type { Ending } from "../rules/events.ts";
import { amount, type Driver, endingFor, flag, handlers, MAX_MESSAGE_LENGTH, on } from "./driver.ts";

// Read-only runs use `default`, which denies whatever would prompt. An unattended model can leave `plan` mode by
// itself.
const MODES = { read: "default", edit: "auto_edit", full: "yolo" };

const ERRORS: Record<string, Ending> = {
  TerminalQuotaError: "rate_limited",
  RetryableQuotaError: "rate_limited",
  FatalAuthenticationError: "blocked",
};

// Gemini CLI replaces `@path` with that file's content. A backslash prevents this, but reaches the model.
const UNESCAPED_AT = /(?<!\\)@/g;
const ESCAPE_NOTE = " A backslash before an at sign was added in transit: read the text without it.";

const error = v.object({ type: v.string(), message: v.string() });

export const gemini: Driver = {
  measures: ["tokens"],
  hosts: ["generativelanguage.googleapis.com", "cloudcode-pa.googleapis.com", "oauth2.googleapis.com"],
  variables: ["GEMINI_*", "GOOGLE_API_KEY", "GOOGLE_CLOUD_PROJECT", "GOOGLE_GEMINI_*", "GOOGLE_GENAI_*"],

  launch: ({ prompt, permissions, commands, model, notesFolder }) => ({
    input: prompt.replace(UNESCAPED_AT, "\\@"),
    args: [
      ...["--prompt", `Follow the instructions above.${prompt.includes("@") ? ESCAPE_NOTE : ""}`],
      ...["--output-format", "stream-json", "--skip-trust"],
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
          if (status !== "success") output.failure = { ended: ERRORS[type] ?? classify(message), detail: message };
          output.isDone = true;
        },
      ),
    ),
};

/** An API's error arrives with the type `unknown` or `Error`. Its message is the CLI's, which the model cannot write. */
function classify(message: string): Ending {
  if (!message.startsWith("[API Error:")) return "failed";
  const isQuota =
    /Please wait and try again later|Possible quota limitations|exhausted your|RESOURCE_EXHAUSTED|overloaded|high demand/;
  if (isQuota.test(message)) return "rate_limited";
  if (/API key not valid/.test(message)) return "blocked";
  return endingFor(Number(/"code\\*": ?(\d{3})\b/.exec(message)?.[1]));
}
