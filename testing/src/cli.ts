import { type ChildProcess, execFile } from "node:child_process";
import { tmpdir } from "node:os";
import { join } from "node:path";

/** The built CLI. */
export const CLI = join(import.meta.dirname, "../../apps/cli/dist/toolrail.js");

export type Run = { status: number | null; stdout: string; stderr: string; result: unknown };

/** Runs the built CLI on `home`, with no variables but those given, and outside this repository, which a loop would branch. */
export function cliIn(home: string, env: Record<string, string> = {}, cwd = tmpdir()) {
  return (...args: (string | object)[]): Promise<Run> & { child: ChildProcess } => {
    const words = args.map((arg) => (typeof arg === "string" ? arg : JSON.stringify(arg)));
    let finish: (run: Run) => void;
    const done = new Promise<Run>((resolve) => {
      finish = resolve;
    });
    const child = execFile(
      process.execPath,
      [CLI, ...words],
      { cwd, env: { TOOLRAIL_HOME: home, ...env } },
      (_, stdout, stderr) =>
        finish({
          status: child.exitCode,
          stdout,
          stderr,
          result: stdout.startsWith("{") ? JSON.parse(stdout) : undefined,
        }),
    );
    return Object.assign(done, { child });
  };
}
