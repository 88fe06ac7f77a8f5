// An agent's output is written down as it arrives, so that a person can watch it and a killed runner loses none.
import { join } from "node:path";
import { writeWhole } from "@toolrail/schema-core/files";
import type { AgentRequest } from "../agents/agent.ts";
import { lineReader, shorten } from "../processes/output.ts";
import type { Supervisor } from "../processes/supervisor.ts";
import type { AgentSpec } from "../rules/loop.ts";
import { remove } from "../workspace/files.ts";
import type { StepContext } from "./context.ts";
import { appendToLog } from "./output-log.ts";
import { cleaned } from "./shell.ts";

const KEPT_LOGS = 200;
const MAX_LENGTH = 2 ** 20;
const MAX_SHOWN_LINE = 2000;

type Listeners = { onLine(line: string): void; onData(): void };

/** Opens the log of one invocation. `onLine` gets each line for a person, and `onData` is called for any output. */
export function openAgentLog(
  context: StepContext,
  spec: AgentSpec,
  { attempt, role, prompt }: Pick<AgentRequest, "attempt" | "role" | "prompt">,
  { onLine, onData }: Listeners,
) {
  const logOf = (number: number) => join(context.folder, "logs", `${number}.log`);
  const keep = capped((line) => appendToLog(logOf(attempt), `${cleaned(context, line)}\n`));
  const show = capped((line) => onLine(cleaned(context, line).slice(0, MAX_SHOWN_LINE)));
  let lastActivity: string | undefined;

  function write(transcript: string): void {
    try {
      remove(logOf(attempt - KEPT_LOGS));
      const log = `=== Prompt (${role})\n${prompt}\n\n=== Output\n${shorten(transcript, MAX_LENGTH + 100)}`;
      writeWhole(logOf(attempt), context.mask(log));
    } catch {
      // With no room for the transcript, the attempt must still be counted and charged.
    }
  }

  const run: Supervisor["run"] = async (command) => {
    const stdout = lineReader((line) => {
      keep(line);
      // A driver prints events, of which a person is shown the activity.
      if ("command" in spec && !/^\{.*"toolrail\.\w+"/.test(line)) show(line);
    });
    const stderr = lineReader((line) => {
      keep(line);
      show(line);
    });
    const tee = (lines: typeof stdout, listener?: (text: string) => void) => (text: string) => {
      onData();
      lines.add(text);
      listener?.(text);
    };
    const listeners = { onStdout: tee(stdout, command.onStdout), onStderr: tee(stderr, command.onStderr) };
    const exit = await context.supervisor.run({ ...command, ...listeners });
    for (const lines of [stdout, stderr]) lines.end();
    return exit;
  };

  write("");
  return {
    /** A supervisor whose commands' output goes to this log. */
    supervisor: { ...context.supervisor, run },
    noteActivity(activity: string | undefined): void {
      if (!activity || activity === lastActivity || "command" in spec) return;
      lastActivity = activity;
      if (!("driver" in spec)) keep(activity);
      show(activity);
    },
    /** Replaces the log with the whole transcript, which has the end of a long output too. */
    close: write,
  };
}

/** Passes on the lines of the first megabyte. */
function capped(use: (line: string) => void): (line: string) => void {
  let length = 0;
  return (line) => {
    if (length > MAX_LENGTH) return;
    length += line.length + 1;
    use(length > MAX_LENGTH ? "[The output is over 1 MB. Its end is in the log once the agent has ended.]" : line);
  };
}
