import { createRequire } from "node:module";
import { ToolrailError } from "@toolrail/error-shape";
import type Sqlite from "better-sqlite3";

// It is loaded with `require`, because importing CommonJS makes Node parse it first to find its exports, which adds 5 ms to every command.
const load = createRequire(import.meta.url);

/** Opens a connection. If the installed better-sqlite3 cannot run here, it throws an error that says how to fix that. */
export function connect(file: string | Buffer, options: Sqlite.Options): Sqlite.Database {
  // Its binaries crash the process on an older Node, so this cannot wait for an error.
  if (Number(process.versions.napi) < 10 && Number.parseInt(load("better-sqlite3/package.json").version, 10) >= 13) {
    throw new ToolrailError(
      "NOT_INSTALLED",
      `The installed better-sqlite3 needs Node 22.14 or later, and this is Node ${process.versions.node}`,
      "Use a later Node, or pin better-sqlite3@12.",
    );
  }
  const Driver: typeof Sqlite = load("better-sqlite3");
  try {
    return new Driver(file, options);
  } catch (error) {
    const { tries, code } = error as { tries?: unknown; code?: string };
    if (!tries && code !== "ERR_DLOPEN_FAILED") throw error;
    throw new ToolrailError(
      "NOT_INSTALLED",
      `The binary of better-sqlite3 is missing, or was built for another Node than ${process.versions.node}`,
      "Allow better-sqlite3's install script, then run npm rebuild better-sqlite3, or install again.",
    );
  }
}
