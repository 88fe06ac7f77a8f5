import { dirname } from "node:path";
import { boundedText } from "../processes/output.ts";
import type { Exit, Supervisor } from "../processes/supervisor.ts";
import type { Ending } from "../rules/events.ts";
import type { CommandSpec, DriverSpec, Unit } from "../rules/loop.ts";
import type { AgentRequest, AgentResult } from "./agent.ts";
import { claude } from "./claude.ts";
import { codex } from "./codex.ts";
import type { AgentOutput } from "./driver.ts";
import { gemini } from "./gemini.ts";
import { opencode } from "./opencode.ts";
import { totalUsage } from "./total-usage.ts";
import { readTranscript } from "./transcript.ts";

const DRIVERS = { claude, codex, gemini, opencode };

/** How long a CLI may keep running after its final event. */
const GRACE_MILLISECONDS = 3000;

/** Limits on asking a CLI for its record of a session. */
const RECORD_MILLISECONDS = 30_000;
const MAX_RECORD_LENGTH = 2 ** 26;

/** `EX_TEMPFAIL` and `EX_NOPERM` of sysexits.h. */
export const TRY_LATER = 75;
const COMMAND_EXITS: Record<number, Ending> = { [TRY_LATER]: "rate_limited", 77: "blocked" };

type Spec = CommandSpec | DriverSpec;
type ProcessContext = { supervisor: Supervisor; env: NodeJS.ProcessEnv };

export const measuresOf = (spec: Spec): Unit[] => ("driver" in spec ? DRIVERS[spec.driver].measures : spec.reports);

/** Runs a command or a coding CLI once. */
export async function runExternal(spec: Spec, request: AgentRequest, context: ProcessContext): Promise<AgentResult> {
  const errors = boundedText(2000);
  const afterGrace = new AbortController();
  let grace: NodeJS.Timeout | undefined;
  const driver = "driver" in spec ? DRIVERS[spec.driver] : undefined;
  const transcript = readTranscript(driver, (output) => {
    request.onProgress({ activity: output.activity, usage: output.usage });
    clearTimeout(grace);
    if (output.isDone) grace = setTimeout(() => afterGrace.abort(), GRACE_MILLISECONDS);
  });

  const { argv, env, input = request.prompt } = launch(spec, request);
  const place = { cwd: request.directory, env: { ...context.env, ...env } };
  const exit = await context.supervisor.run({
    ...place,
    argv,
    input,
    signal: AbortSignal.any([request.signal, afterGrace.signal]),
    onStdout: transcript.add,
    onStderr: errors.add,
  });
  const output = transcript.end();
  clearTimeout(grace);

  const run = async (args: string[]) => {
    const stdout = boundedText(MAX_RECORD_LENGTH);
    const signal = AbortSignal.timeout(RECORD_MILLISECONDS);
    await context.supervisor.run({ ...place, argv: [...argv.slice(0, 1), ...args], signal, onStdout: stdout.add });
    return stdout.text();
  };
  const usage = await totalUsage(driver, output, { env: place.env, run });
  const { denials, model, retry_at, text } = output;
  const ending = output.failure ?? endingOf(spec, exit, output, errors.text().trim() || text.trim());
  // A plain command sends no final event, so its usage is complete only if it exited by itself.
  const isCut = "command" in spec && exit.code === undefined;
  return {
    ...ending,
    usage: isCut ? { ...usage, partial: true } : usage,
    denials,
    model,
    retry_at,
    text,
    log: exit.output,
  };
}

function launch(spec: Spec, request: AgentRequest): { argv: string[]; env: NodeJS.ProcessEnv; input?: string } {
  const permissions = request.role === "work" ? spec.permissions : "read";
  const env = {
    ...Object.fromEntries(spec.pass_env.map((name) => [name, process.env[name]])),
    TOOLRAIL_LOOP_ROLE: request.role,
    TOOLRAIL_LOOP_ITERATION: `${request.iteration}`,
    TOOLRAIL_LOOP_PERMISSIONS: permissions,
    TOOLRAIL_LOOP_NOTES: request.notes_file,
  };
  if ("command" in spec) return { argv: spec.command, env };
  const canEdit = permissions !== "read";
  const launched = DRIVERS[spec.driver].launch({
    prompt: request.prompt,
    permissions,
    allowsMore: permissions === "edit" && spec.allow.length > 0,
    model: spec.model,
    commands: canEdit ? simpleCommands([...request.check_commands, ...spec.allow]) : [],
    notesFolder: canEdit ? request.notes_file && dirname(request.notes_file) : undefined,
    usd: request.budget?.usd,
  });
  const argv = [spec.executable ?? spec.driver, ...launched.args, ...spec.args];
  return { argv, env: { ...env, ...launched.env }, input: launched.input };
}

/**
 * Splits compound commands, because the CLIs permit each part separately. Parts that their rule syntax cannot express
 * are left out.
 */
function simpleCommands(lines: string[]): string[] {
  const parts = lines
    .flatMap((line) => line.match(/(?:"[^"]*"|'[^']*'|>&|[^&|;\n])+/g) ?? [])
    .map((part) => part.trim());
  return [...new Set(parts)].filter((part) => part && !/[(),\n]/.test(part));
}

function endingOf(spec: Spec, exit: Exit, output: AgentOutput, text: string): { ended: Ending; detail?: string } {
  const detail = `it ${exit.summary}${text && `: ${text.slice(-2000)}`}`;
  if (!exit.started) return { ended: "blocked", detail };
  if ("command" in spec) {
    return exit.code === 0 ? { ended: "finished" } : { ended: COMMAND_EXITS[exit.code ?? 1] ?? "failed", detail };
  }
  return output.isDone ? { ended: "finished" } : { ended: "failed", detail: `with no closing event, ${detail}` };
}
