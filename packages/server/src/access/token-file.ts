import { randomBytes } from "node:crypto";
import { existsSync, linkSync, mkdirSync, rmSync, writeFileSync } from "node:fs";
import { dirname } from "node:path";
import { readText } from "@toolrail/schema-core/files";

/** Reads the token in a private file. If the file is missing, it is created with a random token. */
export function readTokenFile(file: string): string {
  if (!existsSync(file)) makeToken(file);
  return readText(file).trim();
}

function makeToken(file: string): void {
  mkdirSync(dirname(file), { recursive: true, mode: 0o700 });
  const draft = `${file}.${randomBytes(6).toString("hex")}`;
  try {
    writeFileSync(draft, `${randomBytes(32).toString("base64url")}\n`, { mode: 0o600, flush: true });
    // Linking is atomic and fails if the file exists, so servers that start together agree on one token.
    linkSync(draft, file);
  } catch (error) {
    if (!existsSync(file)) throw Object.assign(error as Error, { path: file });
  } finally {
    if (existsSync(draft)) rmSync(draft);
  }
}
