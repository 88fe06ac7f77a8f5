import { execFile } from "node:child_process";
import { ToolrailError } from "@toolrail/error-shape";
import type { RenewableCredential } from "@toolrail/schema-core";
import { readSubject } from "./issuer.ts";

const TIMEOUT_SECONDS = 60;
const CACHE_SECONDS = 15 * 60;
const MAX_BYTES = 64 * 1024;

/** Where a credential's program runs, and with what variables. */
export type CommandOptions = { cwd?: string; env?: NodeJS.ProcessEnv };

type Run = { output: Promise<string>; startedAt: number };

/** Credentials that programs print. Each is kept in memory only, until it is old or an API rejects it. */
export function createCommandCredentials(options: CommandOptions = {}) {
  const runs = new Map<string, Run>();

  async function load(command: string[], rejected?: string): Promise<string> {
    const key = JSON.stringify(command);
    const known = runs.get(key);
    if (known && Date.now() - known.startedAt < CACHE_SECONDS * 1000) {
      const value = await known.output;
      if (value !== rejected) return value;
      if (runs.get(key) !== known) return load(command);
    }
    const output = run(command, options);
    runs.set(key, { output, startedAt: Date.now() });
    output.catch(() => runs.delete(key));
    return output;
  }

  return (command: string[]): RenewableCredential => ({
    load: (rejected) => load(command, rejected),
    account: () => load(command).then((value) => readSubject(value) ?? value),
  });
}

/** The error holds none of the program's output or arguments, because either may hold the credential. */
function run([program = "", ...args]: string[], options: CommandOptions): Promise<string> {
  return new Promise((resolve, reject) => {
    const limits = { timeout: TIMEOUT_SECONDS * 1000, killSignal: "SIGKILL", maxBuffer: MAX_BYTES } as const;
    const child = execFile(program, args, { ...options, ...limits }, (error, stdout) => {
      const value = stdout.trim();
      if (!error && /^[^\r\n]+$/.test(value)) return resolve(value);
      let reason = value ? "printed more than one line" : "printed nothing";
      if (error?.code === "ENOENT") reason = "was not found";
      else if (error?.killed) reason = `did not end within ${TIMEOUT_SECONDS} seconds`;
      else if (error)
        reason = `failed with ${typeof error.code === "number" ? "exit code " : ""}${error.code ?? error.signal}`;
      const nextStep = "Ask a person to run the command under auth in the schema file, and to fix what it reports.";
      reject(new ToolrailError("INVALID_CREDENTIAL", `${program}, which gives the credential, ${reason}`, nextStep));
    });
    child.stdin?.end();
  });
}
