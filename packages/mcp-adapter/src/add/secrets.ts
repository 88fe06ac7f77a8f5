import { existsSync } from "node:fs";
import { ToolrailError } from "@toolrail/error-shape";
import type { AddHost, Credentials } from "@toolrail/schema-core";
import type { McpPart, McpValue } from "../source/format.ts";

const SECRET_NAME = /key|token|secret|pass|pwd|credential|auth|cookie|session|signature|dsn|(\b|_)pat(\b|_)/i;
const TOKEN = /(?=[A-Za-z]*\d)(?=\d*[A-Za-z])[A-Za-z\d]{16}|[\da-f]{8}(-[\da-f]{4}){3}-/;
const IN_TEXT = /:\/\/[^/\s]*@|\bbearer\s|(key|token|secret|password|pwd|auth\w*|sig)"?\s*[=:]/i;
const HOLDS_VALUE = /:\/\/[^/\s]*:[^/\s]+@|(key|token|secret|password|pwd|sig)=[^&\s]/i;
const PATH = /^(~|\.{1,2})?\/|^[A-Z]:\\/;
const PLAIN_SETTING = /^([A-Za-z][A-Za-z_.,/ -]{0,15}|[\d.-]{0,10}|https?:\/\/[^?#]*)$/;
const WHOLE_REFERENCE = /^\$([A-Z][A-Z\d_]+)$|^%([A-Z][A-Z\d_]+)%$/;
const REFERENCE = /(?:\$\{(?:env:)?|\{env:)([A-Za-z_]\w*)(?::-([^}]*))?\}/g;

/** An argument or a URL is taken to be plain unless it, or the flag before it, shows a secret. */
export function isSecretWord(word: string, before = ""): boolean {
  const isFlagged = /^--?[\w-]+$/.test(before) && SECRET_NAME.test(before) && !word.startsWith("-");
  return IN_TEXT.test(word) || (!isPath(word) && (isFlagged || TOKEN.test(word)));
}

/** A variable or a header is taken to be secret unless it is plainly a setting. */
export function isSecretSetting(name: string, value: string): boolean {
  if (/^(true|false|)$/i.test(value)) return false;
  if (isPath(value) && (!SECRET_NAME.test(name) || existsSync(value))) return IN_TEXT.test(value);
  return SECRET_NAME.test(name) || isSecretWord(value) || !PLAIN_SETTING.test(value);
}

/** Base64 can start with a slash too. */
const isPath = (text: string) => PATH.test(text) && (existsSync(text) || !TOKEN.test(text));

/** The secrets that will be saved in `.env`, by variable. */
export type Vault = {
  secrets: Map<string, string>;
  credentials: Credentials;
  /** What a schema file says for a value: itself, the variable that it refers to, or a new one if it is secret. */
  keep(name: string, value: string, isSecret: boolean, own?: Record<string, McpValue>): McpValue;
};

/** Vaults that are filled together share `taken`, so that no two give a variable different values. */
export function createVault({ credentials: known, envFiles }: AddHost, taken = new Map<string, string>()): Vault {
  const secrets = new Map<string, string>();
  const credentials: Credentials = (variable) => taken.get(variable) ?? known(variable);

  const keep: Vault["keep"] = (name, value, isSecret, own = {}) => {
    const whole = WHOLE_REFERENCE.exec(value);
    if (whole) return { $env: whole[1] ?? whole[2] ?? "" };
    const pieces = value.split(REFERENCE);
    if (pieces.length === 1) return keepText(name, value, isSecret);
    const parts: McpPart[] = [];
    // The pieces come in threes: text, a variable, and its default.
    for (let at = 0; at < pieces.length; at += 3) {
      const [text = "", variable, fallback] = pieces.slice(at, at + 3);
      if (text) parts.push(keepText(name, text, TOKEN.test(text) || HOLDS_VALUE.test(text)));
      if (variable === undefined) continue;
      const isDefault = fallback !== undefined && !credentials(variable);
      const given = Object.hasOwn(own, variable) ? own[variable] : undefined;
      const part =
        given ?? (isDefault ? keepText(name, fallback, isSecretSetting(variable, fallback)) : { $env: variable });
      parts.push(...(typeof part === "object" && "$join" in part ? part.$join : [part]));
    }
    if (parts.every((part) => typeof part === "string")) return parts.join("");
    return parts.length === 1 ? (parts[0] as McpPart) : { $join: parts };
  };

  function keepText(name: string, value: string, isSecret: boolean): McpPart {
    if (/\$\{[^}]+\}|\{file:/.test(value)) throw unusable(`${name} holds a placeholder that is not a variable`);
    if (!isSecret) return value;
    const stem = name.toUpperCase().replace(/\W+/g, "_");
    let variable = stem;
    for (let count = 2; (credentials(variable) ?? value) !== value; count++) variable = `${stem}_${count}`;
    if (!envFiles.canHold(variable, value)) throw unusable(`The value for ${variable} cannot be written in .env`);
    secrets.set(variable, value);
    taken.set(variable, value);
    return { $env: variable };
  }

  return { secrets, credentials, keep };
}

export function unusable(message: string): ToolrailError {
  return new ToolrailError(
    "INVALID_ARGUMENT",
    message,
    "Write this server's schema file by hand, with { $env: NAME } for each secret.",
  );
}
