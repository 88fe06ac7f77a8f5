import { randomBytes, randomUUID } from "node:crypto";
import { existsSync, linkSync, readFileSync, rmSync } from "node:fs";
import { dirname, join } from "node:path";
import { ToolrailError, toFailure } from "@toolrail/error-shape";
import { writeWhole } from "../files/write.ts";
import type { Credentials } from "../interfaces.ts";
import type { KeySource } from "./cipher.ts";

/** The variable that holds the secret key. */
export const SECRET_KEY = "TOOLRAIL_SECRET_KEY";

const MIN_KEY_LENGTH = 16;

/** The keys of a home: `TOOLRAIL_SECRET_KEY`, or else `secret.key`, which is created when it is first needed. Either can decrypt. */
export function homeKeys(home: string, variables: Credentials): KeySource {
  const file = join(home, "secret.key");
  const fromVariable = () => checked(variables(SECRET_KEY) || undefined, SECRET_KEY);
  const fromFile = () => checked(existsSync(file) ? readFileSync(file, "utf8") : undefined, file);
  const current = (): string => {
    const key = fromVariable() ?? fromFile();
    if (key) return key;
    createKeyFile(file);
    return readFileSync(file, "utf8").trim();
  };
  return { current, all: () => [fromVariable(), fromFile()].filter((key) => key !== undefined) };
}

function checked(text: string | undefined, source: string): string | undefined {
  const key = text?.trim();
  if (key === undefined || key.length >= MIN_KEY_LENGTH) return key;
  throw new ToolrailError(
    "INVALID_CONFIG",
    `${source} must hold a secret key of at least ${MIN_KEY_LENGTH} characters`,
    "Ask a person to restore it, or to make a new one with openssl rand -base64 32.",
  );
}

/** A hard link is atomic and never overwrites, so processes that start together end up with the same key. */
function createKeyFile(file: string): void {
  const draft = join(dirname(file), `.${randomUUID()}.key`);
  try {
    writeWhole(draft, `${randomBytes(32).toString("base64url")}\n`);
    linkSync(draft, file);
  } catch (thrown) {
    if (existsSync(file)) return;
    throw new ToolrailError(
      "STORAGE_UNAVAILABLE",
      `there is no secret key, and ${toFailure(thrown).error.message.replaceAll(draft, file)}`,
      `Ask a person to set ${SECRET_KEY}, or to make ${dirname(file)} writable.`,
    );
  } finally {
    if (existsSync(draft)) rmSync(draft);
  }
}
