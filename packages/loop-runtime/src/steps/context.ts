import { mkdirSync, realpathSync } from "node:fs";
import { delimiter, join } from "node:path";
import type { Host } from "../host.ts";
import { type Supervisor, supervise } from "../processes/supervisor.ts";
import type { Usage } from "../rules/events.ts";
import type { Run } from "../rules/loop.ts";
import { requireReadable } from "../runs/errors.ts";
import { type AgentAccess, type Launcher, openSandbox, type Sandbox } from "../sandbox/sandbox.ts";
import { readRecord } from "../workspace/files.ts";
import { withoutGitLocation } from "../workspace/git.ts";
import { createGuard, type Guard } from "../workspace/guard.ts";
import { inPlace } from "../workspace/in-place.ts";
import type { Workspace } from "../workspace/workspace.ts";
import { worktree } from "../workspace/worktree.ts";
import { loadSecrets } from "./secrets.ts";

/**
 * What a run's steps need on this machine: the workspace, the process supervisor and the environment. It holds no
 * history, so any process can open one.
 */
export type StepContext = {
  host: Host;
  folder: string;
  workspace: Workspace;
  guard: Guard;
  supervisor: Supervisor;
  sandbox?: Sandbox;
  /** The environment of agents, checks and setup commands, without Toolrail's credentials. */
  env: NodeJS.ProcessEnv;
  mask(text: string): string;
  close(): Promise<void>;
};

/** The signal that cancels a step, and the callback for its progress. */
export type StepOptions = {
  signal: AbortSignal;
  /** `output` is one more line of an agent's output, for a person to read. */
  onProgress(progress: { activity?: string; usage?: Usage; output?: string }): void;
};

export const folderOf = (host: Pick<Host, "folder">, runId: string) => join(host.folder, runId);

/**
 * Opens the context for a run's steps, creating the run's folder under `host.folder`. Processes started through it end
 * with this one. Call `close` when you are done.
 *
 * @example
 * const context = await openBench(run, host);
 * const event = await performStep(context, state, step).finally(context.close);
 */
export async function openBench(run: Run, host: Host): Promise<StepContext> {
  requireReadable(run);
  mkdirSync(folderOf(host, run.id), { recursive: true, mode: 0o700 });
  const folder = realpathSync(folderOf(host, run.id));
  const { credentials, mask } = await loadSecrets(host);
  const inherited = Object.entries(withoutGitLocation(process.env)).filter(([name]) => !(name in credentials));
  const supervisor = supervise(run.id);
  try {
    const workspace = run.origin ? worktree(run, run.origin, folder, supervisor.env) : inPlace(run, folder);
    return {
      host,
      folder,
      workspace,
      guard: createGuard(run, workspace, folder),
      supervisor,
      ...(run.loop.sandbox && { sandbox: openSandbox(run.loop.sandbox, run, host, folder) }),
      env: { ...Object.fromEntries(inherited), TOOLRAIL_LOOP_RUN: run.id },
      mask,
      close: supervisor.close,
    };
  } catch (error) {
    await supervisor.close();
    throw error;
  }
}

export const pythonPathFile = (folder: string) => join(folder, "python-path.json");

/** The environment for a command in the context's workspace, from which Python imports the project. */
export function workspaceEnv({ env, folder, workspace }: StepContext): NodeJS.ProcessEnv {
  const folders = readRecord<string[]>(pythonPathFile(folder))?.map((path) => join(workspace.root, path));
  return folders ? { ...env, PYTHONPATH: [...folders, env.PYTHONPATH].filter(Boolean).join(delimiter) } : env;
}

/** Runs commands in the context's workspace: inside the run's sandbox, if it has one. */
export const launcherFor = (context: StepContext, env: NodeJS.ProcessEnv, agent?: AgentAccess): Launcher =>
  context.sandbox?.(context, env, agent) ?? { env, run: context.supervisor.run, isSandboxed: false };
