import { mkdirSync, realpathSync } from "node:fs";
import { join } from "node:path";
import { createMasker } from "@toolrail/schema-core";
import type { Host } from "../host.ts";
import { type Supervisor, supervise } from "../processes/supervisor.ts";
import type { Usage } from "../rules/events.ts";
import type { Run } from "../rules/loop.ts";
import { requireReadable } from "../runs/errors.ts";
import { withoutGitLocation } from "../workspace/git.ts";
import { createGuard, type Guard } from "../workspace/guard.ts";
import { inPlace } from "../workspace/in-place.ts";
import type { Workspace } from "../workspace/workspace.ts";
import { worktree } from "../workspace/worktree.ts";

/** One machine's means for a run's steps. It holds no history, so any process can open one. Close it after use. */
export type StepContext = {
  host: Host;
  folder: string;
  workspace: Workspace;
  guard: Guard;
  supervisor: Supervisor;
  /** For agents, checks and setup. */
  env: NodeJS.ProcessEnv;
  mask(text: string): string;
  close(): Promise<void>;
};

/** How a step is cut short, and how it tells what it is doing. */
export type StepOptions = {
  signal: AbortSignal;
  onProgress(progress: { activity?: string; usage?: Usage }): void;
};

export const folderOf = (host: Pick<Host, "folder">, runId: string) => join(host.folder, runId);

/** Makes the run's folder under `host.folder`, and sees that its processes end with this one. */
export async function openBench(run: Run, host: Host): Promise<StepContext> {
  requireReadable(run);
  mkdirSync(folderOf(host, run.id), { recursive: true, mode: 0o700 });
  const folder = realpathSync(folderOf(host, run.id));
  const credentials = (await host.credentials?.()) ?? {};
  const inherited = Object.entries(withoutGitLocation(process.env)).filter(([name]) => !(name in credentials));
  const masker = createMasker([
    ...Object.values(credentials).flatMap((value) => value ?? []),
    ...(host.secrets?.() ?? []),
  ]);
  const supervisor = supervise(run.id);
  try {
    const workspace = run.origin ? worktree(run, run.origin, folder, supervisor.env) : inPlace(run, folder);
    return {
      host,
      folder,
      workspace,
      guard: createGuard(run, workspace, folder),
      supervisor,
      env: { ...Object.fromEntries(inherited), TOOLRAIL_LOOP_RUN: run.id },
      mask: masker.text,
      close: supervisor.close,
    };
  } catch (error) {
    await supervisor.close();
    throw error;
  }
}
