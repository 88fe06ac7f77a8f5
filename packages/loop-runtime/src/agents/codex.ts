import { readdir, readFile } from "node:fs/promises";
import { homedir } from "node:os";
import { join } from "node:path";
import * as v from "valibot";
import type { Ending } from "../rules/events.ts";
import { amount, type Driver, endingFor, flag, handlers, on } from "./driver.ts";

const SANDBOXES = { read: "read-only", edit: "workspace-write", full: "danger-full-access" };
const CACHES = [".cache", ".npm"];

const item = v.object({
  type: v.string(),
  text: v.optional(v.string()),
  command: v.optional(v.string()),
  status: v.optional(v.string()),
});

const tokenCount = v.object({
  payload: v.object({ info: v.object({ total_token_usage: v.object({ total_tokens: amount }) }) }),
});

export const codex: Driver = {
  measures: ["tokens"],
  hosts: ["api.openai.com", "auth.openai.com", "chatgpt.com"],
  variables: ["OPENAI_*", "CODEX_*"],

  launch: ({ permissions, allowsMore, isSandboxed, model, notesFolder }) => ({
    args: [
      ...["exec", "--json", "--skip-git-repo-check"],
      // Codex's sandbox cannot start inside the run's, which then enforces the permissions.
      ...["--sandbox", SANDBOXES[isSandboxed ? "full" : permissions]],
      // Codex takes no rules for single commands as arguments. Its sandbox is opened as far as the checks and `allow`
      // need: it otherwise forbids even a server on loopback, and the caches that installers write to.
      ...(permissions === "edit" ? ["--config", "sandbox_workspace_write.network_access=true"] : []),
      ...(allowsMore ? CACHES.flatMap((cache) => ["--add-dir", join(homedir(), cache)]) : []),
      ...flag("--add-dir", notesFolder),
      ...flag("--model", model),
    ],
  }),

  reader: (output) =>
    handlers(
      // Only a completed turn reports its usage.
      on("thread.started", { thread_id: v.string() }, ({ thread_id }) => {
        output.uncounted = [thread_id];
      }),
      on("item.completed", { item }, ({ item: { type, text, command, status } }) => {
        if (type === "agent_message") output.text = text ?? "";
        if (status === "declined") output.denials.push(command ?? type);
        output.activity = command ?? type;
      }),
      // Cached and reasoning tokens are parts of these two.
      on("turn.completed", { usage: v.object({ input_tokens: amount, output_tokens: amount }) }, ({ usage }) => {
        output.usage = { tokens: usage.input_tokens + usage.output_tokens };
        output.uncounted = [];
        output.isDone = true;
      }),
      // A bare `error` event may be a retry that then works.
      on("turn.failed", { error: v.object({ message: v.string() }) }, ({ error: { message } }) => {
        output.failure = { ended: classify(message), detail: message };
        output.isDone = true;
      }),
    ),

  async readSession(id, { env }) {
    const sessions = join(env.CODEX_HOME ?? join(env.HOME ?? homedir(), ".codex"), "sessions");
    const entries = await readdir(sessions, { recursive: true, withFileTypes: true });
    const record = entries.find((entry) => entry.isFile() && entry.name.endsWith(`-${id}.jsonl`));
    if (!record) throw new Error(`Codex kept no record of ${id}`);
    const lines = (await readFile(join(record.parentPath, record.name), "utf8")).split("\n");
    const last = lines.findLast((line) => line.includes('"total_token_usage":'));
    return {
      usage: last ? { tokens: v.parse(tokenCount, JSON.parse(last)).payload.info.total_token_usage.total_tokens } : {},
    };
  },
};

const TRANSIENT =
  /hit your usage limit|rate limit reached|at capacity|capacity is unavailable|high demand|^(stream disconnected|connection failed|request timed out|error while reading the server response)/i;

/** A failed turn has no code, only Codex's own message, which the model cannot write. */
function classify(message: string): Ending {
  // A reply that was filtered or too long is also reported as a disconnection, but waiting does not help.
  if (/incomplete response returned/i.test(message)) return "failed";
  if (TRANSIENT.test(message)) return "rate_limited";
  if (/^quota exceeded/i.test(message)) return "blocked";
  return endingFor(Number(/status:? (\d{3})\b/.exec(message)?.[1]));
}
