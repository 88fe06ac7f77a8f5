import { dirname } from "node:path";
import { boundedText } from "../processes/output.ts";
import type { Exit } from "../processes/supervisor.ts";
import type { Ending } from "../rules/events.ts";
import type { CommandSpec, DriverSpec, Unit } from "../rules/loop.ts";
import type { AgentAccess, Launcher } from "../sandbox/sandbox.ts";
import type { AgentRequest, AgentResult } from "./agent.ts";
import { claude } from "./claude.ts";
import { codex } from "./codex.ts";
import type { AgentOutput, Launch } from "./driver.ts";
import { gemini } from "./gemini.ts";
import { opencode } from "./opencode.ts";
import { simpleCommands } from "./simple-commands.ts";
import { totalUsage } from "./total-usage.ts";
import { readTranscript, type Transcript } from "./transcript.ts";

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

const driverOf = (spec: Spec) => ("driver" in spec && spec.driver !== "acp" ? DRIVERS[spec.driver] : undefined);

export const measuresOf = (spec: Spec): Unit[] => driverOf(spec)?.measures ?? spec.reports ?? [];

const permissionsOf = (spec: Spec, { role }: Pick<AgentRequest, "role">) =>
  role === "work" ? spec.permissions : "read";

/** What a sandbox lets this agent do. */
export const accessOf = (spec: Spec, request: Pick<AgentRequest, "role" | "notes_file">): AgentAccess => ({
  hosts: driverOf(spec)?.hosts ?? [],
  variables: driverOf(spec)?.variables ?? [],
  notesFolder: request.notes_file && dirname(request.notes_file),
  isReadOnly: permissionsOf(spec, request) === "read",
});

/** Runs a command or a coding CLI once. */
export async function runExternal(spec: Spec, request: AgentRequest, launcher: Launcher): Promise<AgentResult> {
  const errors = boundedText(2000);
  const afterGrace = new AbortController();
  let grace: NodeJS.Timeout | undefined;
  const launch = describeLaunch(spec, request, launcher.isSandboxed);
  const { argv, env, transcript } = await connect(spec, launch, (output) => {
    request.onProgress({ activity: output.activity, usage: output.usage });
    clearTimeout(grace);
    if (output.isDone) grace = setTimeout(() => afterGrace.abort(), GRACE_MILLISECONDS);
  });

  const place = {
    cwd: request.directory,
    env: {
      ...launcher.env,
      ...Object.fromEntries(spec.pass_env.map((name) => [name, process.env[name]])),
      TOOLRAIL_LOOP_ROLE: request.role,
      TOOLRAIL_LOOP_ITERATION: `${request.iteration}`,
      TOOLRAIL_LOOP_PERMISSIONS: launch.permissions,
      TOOLRAIL_LOOP_NOTES: request.notes_file,
      ...env,
    },
  };
  const exit = await launcher.run({
    ...place,
    argv,
    input: transcript.input,
    signal: AbortSignal.any([request.signal, afterGrace.signal]),
    onStdout: transcript.add,
    onStderr: errors.add,
  });
  const output = await transcript.end();
  clearTimeout(grace);

  const run = async (args: string[]) => {
    const stdout = boundedText(MAX_RECORD_LENGTH);
    const signal = AbortSignal.timeout(RECORD_MILLISECONDS);
    await launcher.run({ ...place, argv: [...argv.slice(0, 1), ...args], signal, onStdout: stdout.add });
    return stdout.text();
  };
  const usage = await totalUsage(driverOf(spec), output, { env: place.env, run });
  const { denials, model, retry_at, text } = output;
  const ending = output.failure ?? endingOf(spec, exit, output, errors.text().trim() || text.trim());
  // A plain command sends no final event, so its usage is complete only if it exited by itself.
  const isCut = "command" in spec && exit.code === undefined;
  // Some ACP agents count only their last request, so the figures are lower bounds unless the loop file vouches for them.
  const isInDoubt = "driver" in spec && spec.reports?.length === 0;
  return {
    ...ending,
    usage: isCut || isInDoubt ? { ...usage, partial: true } : usage,
    denials,
    model,
    retry_at,
    text,
    log: exit.output,
  };
}

function describeLaunch(spec: Spec, request: AgentRequest, isSandboxed: boolean): Launch {
  const permissions = permissionsOf(spec, request);
  const canEdit = permissions !== "read";
  const allow = "allow" in spec ? spec.allow : [];
  return {
    prompt: request.prompt,
    directory: request.directory,
    isSandboxed,
    permissions,
    allowsMore: permissions === "edit" && allow.length > 0,
    model: spec.model,
    commands: canEdit ? simpleCommands([...request.check_commands, ...allow]) : [],
    notesFolder: canEdit ? request.notes_file && dirname(request.notes_file) : undefined,
    usd: request.budget?.usd,
  };
}

/** Chooses the command line, and how to talk to the process. */
async function connect(
  spec: Spec,
  launch: Launch,
  onChange: (output: AgentOutput) => void,
): Promise<{ argv: string[]; env?: NodeJS.ProcessEnv; transcript: Transcript }> {
  if ("command" in spec) return { argv: spec.command, transcript: readTranscript(undefined, launch.prompt, onChange) };
  const program = spec.executable ?? spec.driver;
  if (spec.driver === "acp") {
    const { converse } = await import("./acp.ts");
    return { argv: [program, ...spec.args], transcript: converse(launch, onChange) };
  }
  const driver = DRIVERS[spec.driver];
  const { args, env, input = launch.prompt } = driver.launch(launch);
  return { argv: [program, ...args, ...spec.args], env, transcript: readTranscript(driver, input, onChange) };
}

function endingOf(spec: Spec, exit: Exit, output: AgentOutput, text: string): { ended: Ending; detail?: string } {
  const detail = `it ${exit.summary}${text && `: ${text.slice(-2000)}`}`;
  if (!exit.started) return { ended: "blocked", detail };
  if ("command" in spec) {
    return exit.code === 0 ? { ended: "finished" } : { ended: COMMAND_EXITS[exit.code ?? 1] ?? "failed", detail };
  }
  return output.isDone ? { ended: "finished" } : { ended: "failed", detail: `with no closing event, ${detail}` };
}
