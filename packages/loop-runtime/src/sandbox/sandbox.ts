// Confines commands with @anthropic-ai/sandbox-runtime. Its library holds one set of rules for a whole process, so
// each command is started through its CLI.
import { existsSync, mkdirSync, mkdtempSync, realpathSync, symlinkSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { homedir, tmpdir } from "node:os";
import { dirname, join, relative } from "node:path";
import { ToolrailError } from "@toolrail/error-shape";
import type { Host } from "../host.ts";
import type { Command, Exit, Supervisor } from "../processes/supervisor.ts";
import type { Run, SandboxSpec } from "../rules/loop.ts";
import { repositoryOf } from "../workspace/agent-repository.ts";
import { remove } from "../workspace/files.ts";
import type { Workspace } from "../workspace/workspace.ts";
import { sandboxEnvironment } from "./environment.ts";
import { expandHome, findProgram, hiddenPaths, isInside, programPaths, toolchainPaths } from "./paths.ts";

const LOOPBACK = ["localhost", "127.0.0.1", "::1"];
/** The runtime lets every sandbox write here. */
const SHARED_FOLDER = "/tmp/claude";

/** How an agent's access differs from the checks'. */
export type AgentAccess = { hosts: string[]; variables: string[]; notesFolder?: string; isReadOnly: boolean };

/** Runs commands, which should be given `env`. In a sandbox that cannot start, it throws `SANDBOX_UNAVAILABLE`. */
export type Launcher = Pick<Supervisor, "run"> & { env: NodeJS.ProcessEnv; isSandboxed: boolean };

/** Gives the launcher that confines commands to a workspace. */
export type Sandbox = (
  where: { workspace: Workspace; supervisor: Supervisor },
  env: NodeJS.ProcessEnv,
  agent?: AgentAccess,
) => Launcher;

export function openSandbox(spec: SandboxSpec, run: Run, host: Host, folder: string): Sandbox {
  const [read, write] = [spec.read.map(expandHome), spec.write.map(expandHome)];
  let hasStarted = false;

  return ({ workspace, supervisor }, inherited, agent) => {
    // The checks have a home of their own, so that an agent cannot change how they run with a file such as ~/.npmrc.
    // A clean checkout gets a new one.
    const home = join(run.origin ? dirname(workspace.root) : folder, agent ? "agent-home" : "checks-home");
    const repository = run.origin && repositoryOf(workspace.root);
    const work = repository ? [workspace.root, repository] : [workspace.root];
    const writable = [home, ...write, ...(agent?.isReadOnly ? [] : work)];
    if (agent?.notesFolder) writable.push(agent.notesFolder);

    async function launch(command: Command): Promise<Exit> {
      const [name = ""] = command.argv;
      const program = findProgram(name, command.cwd, command.env);
      if (!program) return { started: false, summary: `could not start: ${name} was not found`, output: "" };
      const hidden = hiddenPaths(run, host);
      if (hidden.includes(workspace.root)) throw unavailable(`the loop works in ${workspace.root}, which it must hide`);
      // A link that the agent made must not open up the file that it points to.
      const isTrusted = (path: string) =>
        existsSync(path) && ![...work, ...writable].some((folder) => isInside(folder, path));
      const tools = [...toolchainPaths(command.env), ...(isTrusted(program) ? programPaths(program) : [])];
      const shown = [
        ...tools.filter((path) => isTrusted(path) && !hidden.some((folder) => isInside(realpathSync(path), folder))),
        ...read,
      ];
      if (!existsSync(home)) createHome(home, [...shown, ...write]);
      return runConfined(supervisor, command, [...spec.network, ...(agent?.hosts ?? [])], {
        denyRead: hidden,
        allowRead: [...shown, ...work, ...(run.origin ? [join(run.origin.git_dir, "objects")] : [])],
        allowWrite: writable,
        // Git obeys these files when it runs outside the sandbox.
        denyWrite: [repository ? join(repository, "config") : join(workspace.root, ".git"), SHARED_FOLDER],
      });
    }

    return {
      env: { ...sandboxEnvironment(inherited, [...spec.env, ...(agent?.variables ?? [])]), HOME: home },
      isSandboxed: true,
      async run(command) {
        // A command that fails cannot be told from a sandbox that fails, so one that cannot fail is tried first.
        if (!hasStarted) {
          const { cwd, env, signal } = command;
          const { code, summary, output } = await launch({ argv: ["sh", "-c", ":"], cwd, env, signal });
          if (code !== 0 && !signal.aborted) throw unavailable(output.trim().slice(-1000) || `it ${summary}`);
          hasStarted = code === 0;
        }
        return launch(command);
      },
    };
  };
}

/** Makes an empty home, in which the visible parts of the real one have their usual places. */
function createHome(home: string, visible: string[]): void {
  mkdirSync(home, { recursive: true, mode: 0o700 });
  const paths = [...new Set(visible)].filter((path) => path !== homedir() && isInside(homedir(), path));
  for (const path of paths) {
    if (paths.some((other) => other !== path && isInside(other, path))) continue;
    const link = join(home, relative(homedir(), path));
    mkdirSync(dirname(link), { recursive: true });
    symlinkSync(path, link);
  }
}

type FileRules = Record<"denyRead" | "allowRead" | "allowWrite" | "denyWrite", string[]>;

async function runConfined(supervisor: Supervisor, command: Command, hosts: string[], files: FileRules): Promise<Exit> {
  const pattern = [...files.denyRead, ...files.allowWrite].find((path) => /[*?[\]]/.test(path));
  if (pattern) throw unavailable(`it would read the path ${pattern} as a pattern`);
  const cli = createRequire(import.meta.url).resolve("@anthropic-ai/sandbox-runtime/dist/cli.js");
  // The runtime's sockets go here, and their paths must be short.
  const scratch = realpathSync(mkdtempSync(join(tmpdir(), "toolrail-sandbox-")));
  try {
    const [temporary, own] = [join(scratch, "tmp"), join(scratch, "own")];
    for (const folder of [temporary, own]) mkdirSync(folder);
    const settings = join(scratch, "settings.json");
    const filesystem = {
      denyRead: files.denyRead,
      // The runtime's own helper runs inside the sandbox.
      allowRead: [...files.allowRead, own, realpathSync(join(cli, "../.."))],
      allowWrite: [...files.allowWrite.filter(existsSync), temporary],
      denyWrite: files.denyWrite.filter(existsSync),
    };
    const network = { allowedDomains: hosts, deniedDomains: [], allowLocalBinding: true };
    writeFileSync(settings, JSON.stringify({ filesystem, network }));
    // Loopback is the sandbox's own, unless the list names it. Every other host is reached through the proxy.
    const direct = LOOPBACK.filter((name) => !hosts.some((host) => host.replace(/:\d+$|[[\]]/g, "") === name)).join();
    const inside = [`HOME=${command.env.HOME}`, `TMPDIR=${temporary}`, `NO_PROXY=${direct}`, `no_proxy=${direct}`];
    // The CLI exits with 0 if its child is terminated, so a shell turns the signal into a status. The CLI starts in a
    // folder of its own, because it puts placeholder files in its working directory, if that is writable.
    const shell = ["sh", "-c", 'cd "$0" && "$@"; exit $?', command.cwd];
    return await supervisor.run({
      ...command,
      argv: [process.execPath, cli, "--settings", settings, "--", "env", ...inside, ...shell, ...command.argv],
      cwd: own,
      env: { ...command.env, HOME: own, TMPDIR: own },
    });
  } finally {
    remove(scratch);
  }
}

const unavailable = (cause: string) =>
  new ToolrailError(
    "SANDBOX_UNAVAILABLE",
    `The sandbox cannot start: ${cause}`,
    "On Linux it needs bubblewrap, socat, ripgrep and user namespaces. Or start a new run with sandbox: false.",
  );
