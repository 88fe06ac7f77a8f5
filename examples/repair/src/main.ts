// Makes a repository of the broken project in a temporary folder, runs its loop there and prints the report.
import { execFileSync } from "node:child_process";
import { cpSync, mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";

const cli = join(import.meta.dirname, "../../../apps/cli/dist/toolrail.js");
const scratch = mkdtempSync(join(tmpdir(), "toolrail-repair-"));
const cwd = join(scratch, "basket");
const env = { ...process.env, TOOLRAIL_HOME: join(scratch, "home") };
const run = (program: string, ...args: string[]) =>
  execFileSync(program, args, { cwd, env, encoding: "utf8", stdio: ["ignore", "pipe", "inherit"] });

try {
  cpSync(join(import.meta.dirname, "../project"), cwd, { recursive: true });
  run("git", "init", "--quiet", "--initial-branch=main");
  run("git", "add", ".");
  const settings = ["user.name=Example", "user.email=example@toolrail.invalid", "commit.gpgSign=false"];
  run("git", ...settings.flatMap((setting) => ["-c", setting]), "commit", "--quiet", "--message=Add a broken basket");

  const { data } = JSON.parse(run(process.execPath, cli, "loop", "run", "loop.yaml"));
  console.log(`\n${readFileSync(data.report, "utf8")}`);
  console.log(run("git", "log", "--oneline", data.branch));
} finally {
  rmSync(scratch, { recursive: true });
}
