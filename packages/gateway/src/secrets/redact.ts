import { isRecord, type SchemaView } from "@toolrail/error-shape";
import { MASK, parseJson, stringifyJson, type Tool } from "@toolrail/schema-core";
import { cachedView, isReference, memoizeByObject } from "@toolrail/schema-core/calls";
import { addressOf, isSecretName, isSensitive, mayBeSecretName } from "./names.ts";

const MAX_DEPTH = 100;
/** An object with more keys than this is a map, whose keys do not come again. */
const MAX_REMEMBERED_KEYS = 1000;
/** A step of a search looks at about this many values. Text counts as one more for every 64 characters. */
const VALUES_PER_STEP = 10_000;

/** These say which object is meant, which a person must see to approve a call or to find it in the history. */
const IDENTIFIES = /^(name|namespace|path|kind|type|api_?version|versions?|tool|handle|write_id|approval_id)$/i;
/** Where a sensitive payload keeps the secrets themselves, under names of the user's choosing. */
const CONTENTS = /data$|^values?$/i;
const LABELS = /^(name|key|path|header|field|variable)$/i;
const SECRET_WORD = "(?:password|passwd|pwd|secret|(?:access|refresh|auth|api|[?&])_?token|api[_-]?key)";
/** A private key, a JWT, and what follows a group: a password in a URL, or a credential in a query, header or setting. */
const IN_TEXT = new RegExp(
  [
    /-----BEGIN [A-Z ]{0,20}PRIVATE KEY-----[\s\S]*?(?=-----END|$)/.source,
    /(?<![\w-])eyJ[\w-]{8,}\.[\w-]{8,}\.[\w-]*/.source,
    /(:\/\/[^\s/:@]{0,200}:)[^\s/@]{1,500}(?=@)/.source,
    /(\bBearer |Authorization: Basic )[\w.~+/=-]{16,}/.source,
    String.raw`((?:${SECRET_WORD}|signature)=)[^\s&;"']+`,
    // In quotes, or alone on the rest of its line, which a sentence with a colon is not.
    String.raw`(${SECRET_WORD}["']?: ?["'](?=[^"'\n])|${SECRET_WORD}: (?=[^\s"']{4,500}(?:\r?\n|$)))[^"'\r\n]+`,
  ].join("|"),
  "gi",
);
/** Most text has none of these, and so holds neither JSON nor any of the above. */
const MAY_HOLD_MORE = /[=@{]|:[ "']|-----|eyJ|Bearer /i;
/** The lines of a private key. Words between its markers are still shown, since a person may be approving them. */
const KEY_LINES = /[\w+/=]{16,}(?:\s+[\w+/=]{16,})*(?:\s+[\w+/=]+(?=\s*$))?/g;

type Tools = ReadonlyMap<string, Tool | undefined>;

/** The options of `redact`. */
export type Redaction = {
  tools: Tools;
  /** Masks secrets that are known from elsewhere, in text that is otherwise shown. */
  maskText?(text: string): string;
};

/** The options of `findSecrets`. */
export type Search = {
  tools: Tools;
  onSecret(secret: string): void;
  /** Takes a further step. The search is complete only when all of them have been run, in any order. */
  defer(step: () => void): void;
};

/**
 * How a value is treated. `plain` is masked where a name or its text shows a secret, and `trusted` only where its
 * schema does. `sensitive` is masked except for what identifies the object, and `secret` is masked whole.
 */
type Level = "trusted" | "plain" | "sensitive" | "secret";
type Place = { level: Level; depth: number; field: Field; identifies: boolean; address: string[] | undefined };

/** What a key and its schema say, whatever the value. It is worked out once for all the records of a list. */
type Field = {
  schema: SchemaView | undefined;
  isPassword: boolean;
  mayBeSecret: boolean;
  isIdentifier: boolean;
  children: Map<string | number, Field> | undefined;
};

/** The arguments or the reply of one tool. */
export type Payload = { tool: string; side: "input" | "output" };

/**
 * `value` with its secrets masked, or `value` itself if it has none. Wherever it holds a call, as `{ tool, args }`,
 * the arguments are judged by that tool.
 */
export function redact(value: unknown, redaction: Redaction, payload?: Payload): unknown {
  return visit(value, redaction, payload);
}

/** Reports the secrets that `redact` would mask. It does one short step, and defers the rest. */
export function findSecrets(value: unknown, search: Search, payload?: Payload): void {
  visit(value, search, payload);
}

function visit(value: unknown, options: Redaction & Partial<Search>, payload: Payload | undefined): unknown {
  const { tools, onSecret, defer, maskText = (text) => text } = options;
  let valuesLeft = VALUES_PER_STEP;

  function continueLater(rest: () => void): void {
    defer?.(() => {
      valuesLeft = VALUES_PER_STEP;
      rest();
    });
  }

  function placeFor({ tool: name, side }: Payload, depth: number): Place {
    const tool = tools.get(name);
    const schema = tool?.[side];
    const { level, address } = tool ? describeKnownTool(tool) : describeTool(name, undefined);
    const field = createField(schema && cachedView(schema), "");
    return { level, depth, field, identifies: false, address: side === "input" ? address : NONE };
  }

  function hide(secret: string): string {
    if (secret !== MASK) onSecret?.(secret);
    return MASK;
  }

  function hideMatch(match: string, ...groups: (string | undefined)[]): string {
    if (match.startsWith("-----")) return match.replace(KEY_LINES, hide);
    const lead = groups[0] ?? groups[1] ?? groups[2] ?? groups[3] ?? "";
    return lead + hide(match.slice(lead.length));
  }

  function walk(node: unknown, place: Place): unknown {
    valuesLeft -= typeof node === "string" ? 1 + (node.length >> 6) : 1;
    const isHidden = place.level === "secret" || (place.level === "sensitive" && !place.identifies);
    if (typeof node === "number" || typeof node === "bigint") return isHidden ? hide(String(node)) : node;
    if (typeof node === "string") return isHidden && node ? hide(node) : walkText(node, place);
    if (typeof node !== "object" || node === null || ArrayBuffer.isView(node) || isReference(node)) return node;
    if (place.depth > MAX_DEPTH) return MASK;
    if (Array.isArray(node)) return walkItems(node, place, 0);
    return walkFields(node as Record<string, unknown>, Object.keys(node), place, 0);
  }

  function walkItems(list: unknown[], place: Place, start: number): unknown[] {
    let copy: unknown[] | undefined;
    let index = start;
    for (; index < list.length && (valuesLeft > 0 || !defer); index++) {
      const walked = walk(list[index], within(place, index));
      if (walked === list[index] || defer) continue;
      copy ??= [...list];
      copy[index] = walked;
    }
    if (index < list.length) continueLater(walkItems.bind(undefined, list, place, index));
    return copy ?? list;
  }

  function walkFields(record: Record<string, unknown>, keys: string[], place: Place, start: number): object {
    let copy: Record<string, unknown> | undefined;
    let index = start;
    for (; index < keys.length && (valuesLeft > 0 || !defer); index++) {
      const key = keys[index] as string;
      const child = record[key];
      if (child === null || typeof child === "boolean") continue;
      const walked = walk(child, fieldPlace(record, key, place));
      if (walked === child || defer) continue;
      copy ??= { ...record };
      copy[key] = walked;
    }
    if (index < keys.length) continueLater(walkFields.bind(undefined, record, keys, place, index));
    return copy ?? record;
  }

  function walkText(text: string, place: Place): string {
    const isSuspect = MAY_HOLD_MORE.test(text);
    const nested = isSuspect ? parseNested(text) : undefined;
    const walked = nested && walk(nested, { ...place, depth: place.depth + 1 });
    if (nested) return walked === nested ? text : stringifyJson(walked);
    if (place.level === "trusted") return text;
    const masked = isSuspect ? text.replace(IN_TEXT, hideMatch) : text;
    return place.identifies ? masked : maskText(masked);
  }

  function fieldPlace(record: Record<string, unknown>, key: string, parent: Place): Place {
    const isInPayload = parent.address !== undefined;
    if (!isInPayload && key === "args" && typeof record.tool === "string")
      return placeFor({ tool: record.tool, side: "input" }, parent.depth + 1);
    const place = within(parent, key);
    if (place.level === "secret" || place.level === "trusted") return place;
    if (parent.address?.includes(key) && !CONTENTS.test(key)) return { ...place, identifies: true };
    const holdsSecrets = place.level === "sensitive" || record.kind === "Secret";
    const isSecret =
      (place.field.mayBeSecret && isSecretName(key, record[key])) ||
      ((key === "value" || key === "Value") && isSecretPair(record, record[key])) ||
      (holdsSecrets && key !== "metadata" && CONTENTS.test(key));
    if (isSecret) place.level = "secret";
    // An error's code says what went wrong. One in a payload may be a one-time password.
    place.identifies = place.field.isIdentifier || (key === "code" && !isInPayload);
    return place;
  }

  if (payload) return walk(value, placeFor(payload, 0));
  const field = createField(undefined, "");
  return walk(value, { level: "plain", depth: 0, field, identifies: false, address: undefined });
}

function describeTool(name: string, tool: Tool | undefined): { level: Level; address: string[] } {
  const level = isSensitive(name, tool) ? "sensitive" : tool?.sensitive === false ? "trusted" : "plain";
  return { level, address: addressOf(tool) };
}

const describeKnownTool = memoizeByObject((tool: Tool) => describeTool(tool.name, tool));

function within({ level, depth, field, identifies, address }: Place, key: string | number): Place {
  const child = childOf(field, key);
  return {
    level: child.isPassword ? "secret" : level,
    depth: depth + 1,
    field: child,
    identifies,
    address: address && NONE,
  };
}

/** A pair such as { name: "DB_PASSWORD", value: "…" } is recognised by its name field. */
function isSecretPair(pair: Record<string, unknown>, value: unknown): boolean {
  return Object.entries(pair).some(
    ([key, label]) => LABELS.test(key) && typeof label === "string" && isSecretName(label, value),
  );
}

const NONE: string[] = [];

function childOf(parent: Field, key: string | number): Field {
  const { schema } = parent;
  const slot = typeof key === "number" && !schema?.schemas.some(({ prefixItems }) => prefixItems) ? 0 : key;
  parent.children ??= new Map();
  const known = parent.children.get(slot);
  if (known) return known;
  const child = createField(schema?.child(slot), String(slot));
  if (parent.children.size < MAX_REMEMBERED_KEYS) parent.children.set(slot, child);
  return child;
}

function createField(schema: SchemaView | undefined, key: string): Field {
  return {
    schema: schema?.schemas.length ? schema : undefined,
    isPassword: schema?.schemas.some(({ format }) => format === "password") ?? false,
    mayBeSecret: mayBeSecretName(key),
    isIdentifier: IDENTIFIES.test(key),
    children: undefined,
  };
}

/** Arguments may be given as JSON text, and APIs keep JSON in strings. */
function parseNested(text: string): object | undefined {
  if (!/^\s*(\[\s*)?\{\s*"/.test(text)) return undefined;
  try {
    const value = parseJson(text);
    return isRecord(value) || Array.isArray(value) ? value : undefined;
  } catch {
    return undefined;
  }
}
