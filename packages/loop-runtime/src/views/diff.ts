import type { Host } from "../host.ts";
import type { RunState } from "../rules/state.ts";
import { loadSecrets } from "../steps/secrets.ts";
import { diffCommits, gitIn } from "../workspace/git.ts";

const MAX_LENGTH = 2 ** 20;

/** Reads the changes on a run's branch from the repository in `gitDir`, with secrets masked. */
export async function readDiff({ run: { origin }, snapshot }: RunState, host: Host, gitDir = origin?.git_dir) {
  if (!origin || !gitDir || !snapshot?.commit) return "";
  const diff = await diffCommits(gitIn(gitDir, { GIT_DIR: gitDir }), origin.base, snapshot.commit, MAX_LENGTH);
  return (await loadSecrets(host)).mask(diff);
}
