const MIN_REMEMBERED = 128;
const MIN_REMEMBERED_TEXT = 1024;
const MAX_REMEMBERED_KEYS = 1000;

/** The size of `value` as JSON. */
export function jsonBytes(value: unknown): number {
  return Buffer.byteLength(JSON.stringify(value) ?? "");
}

/**
 * A `jsonBytes` that measures each large part once, however often it is shared or asked about, and writes nothing out.
 * So it can size a value that would fill memory as text. What it has measured must not change, nor hold a cycle.
 * It stops measuring a value once that is over `maxBytes`, and gives some size that is over it too.
 */
export function jsonSizer(maxBytes = Number.POSITIVE_INFINITY): (value: unknown) => number {
  const known = new Map<unknown, number>();
  // With a limit, measuring a small part again costs less than remembering each one.
  const minRemembered = Number.isFinite(maxBytes) ? maxBytes / 8 : MIN_REMEMBERED;
  const remember = (value: unknown, bytes: number) => {
    if (bytes >= minRemembered) known.set(value, bytes);
    return bytes;
  };
  const keys = new Map<string, number>();
  const keyBytes = (key: string) => {
    let bytes = keys.get(key);
    if (bytes !== undefined) return bytes;
    bytes = textBytes(key);
    if (keys.size < MAX_REMEMBERED_KEYS) keys.set(key, bytes);
    return bytes;
  };
  const sizeOf = (value: unknown): number => {
    if (typeof value === "string") {
      if (value.length > maxBytes) return value.length;
      return value.length < MIN_REMEMBERED_TEXT
        ? textBytes(value)
        : (known.get(value) ?? remember(value, textBytes(value)));
    }
    if (typeof value !== "object" || value === null) return String(value ?? null).length;
    return known.get(value) ?? remember(value, Math.max(2, 1 + contentBytes(value)));
  };
  const contentBytes = (value: object): number => {
    let bytes = 0;
    if (Array.isArray(value))
      for (let at = 0; at < value.length && bytes <= maxBytes; at++) bytes += sizeOf(value[at]) + 1;
    else {
      for (const key of Object.keys(value)) {
        const child = (value as Record<string, unknown>)[key];
        if (child !== undefined) bytes += keyBytes(key) + sizeOf(child) + 2;
        if (bytes > maxBytes) break;
      }
    }
    return bytes;
  };
  return sizeOf;
}

const textBytes = (text: string) => (/[^ !#-[\]-~]/.test(text) ? jsonBytes(text) : text.length + 2);

/**
 * Which limit `value` passes, if any. `characters` counts those of its strings and keys. It stops at the limit, so a
 * cycle or a bomb of shared parts costs no more.
 */
export function passedLimit(
  value: unknown,
  limits: { depth: number; values?: number; characters?: number },
): "depth" | "values" | "characters" | undefined {
  let { values = Number.POSITIVE_INFINITY, characters = Number.POSITIVE_INFINITY } = limits;
  const walk = (node: unknown, depth: number): ReturnType<typeof passedLimit> => {
    if (--values < 0) return "values";
    if (typeof node === "string") characters -= node.length;
    if (characters < 0) return "characters";
    if (typeof node !== "object" || node === null) return undefined;
    if (depth >= limits.depth) return "depth";
    if (limits.characters && !Array.isArray(node)) for (const key in node) characters -= key.length;
    let passed: ReturnType<typeof passedLimit>;
    if (Array.isArray(node)) for (let at = 0; at < node.length && !passed; at++) passed = walk(node[at], depth + 1);
    else for (const key in node) passed ??= walk((node as Record<string, unknown>)[key], depth + 1);
    return passed;
  };
  return walk(value, 0);
}
