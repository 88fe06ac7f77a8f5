import { isHttp, type Tool } from "@toolrail/schema-core";

// Each pattern is matched against a name as lower-case words, with `_` between them.
const PASSWORD = "pass_?(word|wd|phrase|code)s?|pwd|secrets?|credentials?";
const KEY =
  "(api|access|private|priv|secret|signing|encryption|master|license|auth|app|account|unseal|recovery|stream|shared)_?keys?";
const OTHER =
  "pass|pw|pin|otp|totp|cvv|cvc|jwt|bearer|authorization|cookies?|dsn|mnemonic|plaintext|kubeconfig|connection_?string|(recovery|backup)_?codes?|seed_?phrase|card_?number";
const HOLDS_SECRET = new RegExp(
  `(${PASSWORD}|(^|_)${KEY})\\d*(_|$)|(token|tokens|(^|_)(${OTHER}))(_(value|string|code))?$`,
);
/** Most names are ruled out by this one test, before they are split into words. */
const MAY_BE_SECRET = new RegExp(`key|token|${PASSWORD}|${OTHER}`.replaceAll("_?", ".?"), "i");
/** Names with these endings describe a secret, and do not hold one. */
const DESCRIBES =
  /_(ids?|names?|refs?|arn|ur[il]|path|file|type|kind|policy|length|count|ttl|at|date|time|expiry|expiration|version|accessor|status|enabled|required|min|max|age|days|source|provider|mode|method|format|scanning|protection)$/;
/** A secret id is the password of a machine's login. */
const IS_SECRET_ID = /^secret_id$/;
const PAGING_TOKEN =
  /(page|paging|pagination|next|prev|previous|continuation|continue|cursor|sync|idempotency)_?token$/;

const SUBJECT = new RegExp(`(^|_)(${PASSWORD}|${KEY}|keychains?|unseal|unwrap|encrypt|decrypt)(_|$)`);
const NAMES_KEY = new RegExp(`(^|_)${KEY}(_|$)`);
const NAMES_OBJECT = /(^|_)(id|uuid|name|arn|path)s?$/;
const MAX_NAME_LENGTH = 200;

function toWords(name: string): string {
  return name
    .slice(-MAX_NAME_LENGTH)
    .replace(/([a-z\d])(?=[A-Z])|([A-Z])(?=[A-Z][a-z])/g, "$1$2_")
    .toLowerCase()
    .replace(/[^a-z\d]+/g, "_")
    .replace(/^_|_$/g, "");
}

/** If this is false, so is `isSecretName`, whatever the value. */
export const mayBeSecretName = (name: string) => MAY_BE_SECRET.test(name);

/** Whether a field of this name holds a secret. A number of tokens is a count. */
export function isSecretName(name: string, value: unknown): boolean {
  if (!mayBeSecretName(name)) return false;
  if (typeof value === "number" && /token/i.test(name)) return false;
  if (typeof value === "string" && /tokens$/i.test(name) && /^\d{1,9}$/.test(value)) return false;
  const words = toWords(name);
  return IS_SECRET_ID.test(words) || (HOLDS_SECRET.test(words) && !DESCRIBES.test(words) && !PAGING_TOKEN.test(words));
}

/** The arguments that say which object is meant. A person must see them to approve a call, or to find it later. */
export function addressOf(tool: Tool | undefined): string[] {
  if (!tool) return [];
  const parameters = isHttp(tool) ? tool.binding.parameters : [];
  const inUrl = parameters.filter((each) => each.in === "path" || /id$/i.test(each.name));
  // Elsewhere an id or a name in a body may be what is being stored.
  const inBody = tool.effect === "destructive" ? Object.keys(tool.input.properties ?? {}) : [];
  // In a tool that manages secrets, `secret_id` only names one. Elsewhere it is itself a password.
  const isAboutSecrets = /_secrets?(?!_?ids?(_|$))(_|$)/.test(toWords(tool.name));
  return [
    ...inUrl.map(({ argument }) => argument),
    ...inBody.filter((name) => NAMES_OBJECT.test(toWords(name))),
  ].filter((name) => (IS_SECRET_ID.test(toWords(name)) ? isAboutSecrets : !isSecretName(name, "")));
}

/** Whether all that a tool sends and receives is secret. A tool that has left the catalog is judged by its name. */
export function isSensitive(name: string, tool: Tool | undefined): boolean {
  if (tool?.sensitive !== undefined) return tool.sensitive;
  const path = tool && isHttp(tool) ? tool.binding.path.replace(/\{[^}]*\}/g, "") : "";
  const subjects = [name.slice(name.indexOf("_") + 1), path, ...(tool?.tags ?? [])].map(toWords);
  // "Token" and "key" have other meanings, so they count only as the object itself.
  const isAboutKeys = NAMES_KEY.test(toWords(tool?.description ?? ""));
  return subjects.some(
    (words) => SUBJECT.test(words) || /(^|_)tokens?$/.test(words) || (isAboutKeys && /(^|_)keys?$/.test(words)),
  );
}
