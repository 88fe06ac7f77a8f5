import { basename } from "node:path";
import { ToolrailError } from "@toolrail/error-shape";
import { type Auth, mapping } from "@toolrail/schema-core";
import { resolvePath } from "@toolrail/schema-core/files";
import * as v from "valibot";
import { toCommonKeys } from "./dialects.ts";
import { isSecretSetting, isSecretWord, unusable, type Vault } from "./secrets.ts";

const text = v.pipe(v.union([v.string(), v.number(), v.boolean()]), v.transform(String));

/** The keys that clients agree on. Each has more of its own, which are ignored. */
const entryFormat = v.object({
  command: v.optional(v.string()),
  args: v.nullish(v.array(text), []),
  env: v.nullish(mapping(text), {}),
  envFile: v.optional(v.string()),
  cwd: v.nullish(v.string(), "."),
  url: v.optional(v.string()),
  serverUrl: v.optional(v.string()),
  httpUrl: v.optional(v.string()),
  headers: v.nullish(mapping(text), {}),
  disabled: v.optional(v.boolean()),
  enabled: v.optional(v.boolean()),
  disabledTools: v.nullish(v.array(v.string()), []),
  enabledTools: v.nullish(v.array(v.string())),
});

/** One server, as an MCP client's settings give it. */
export type Entry = v.InferOutput<typeof entryFormat>;

export function readEntry(given: unknown): Entry {
  const checked = v.safeParse(entryFormat, toCommonKeys(given));
  if (checked.success) return checked.output;
  // The library's own message would quote the value.
  const where = v.getDotPath(checked.issues[0]) ?? "the entry";
  throw new ToolrailError("INVALID_FILE", `${where} has the wrong type`, "Correct it, then add the file again.");
}

/** Whether an entry runs `toolrail mcp`, by itself or through npx, node or the like. */
export function isToolrail({ command = "", args }: Entry): boolean {
  const words = [command, ...args];
  const at = words.findIndex((word) => /^toolrail(@.*|\.\w+)?$/i.test(basename(word)));
  return at >= 0 && words.slice(at).includes("mcp");
}

/** The keys of a schema file for an entry. Its secrets go to `vault`, under names that start with `prefix`. */
export function toSettings(entry: Entry, prefix: string, folder: string, vault: Vault) {
  const { command, args, env, cwd, url = entry.httpUrl ?? entry.serverUrl } = entry;
  if (command) {
    const variables = Object.entries(env).map(([name, value]) => {
      const own = name.toUpperCase().startsWith(`${prefix.toUpperCase()}_`) ? name : `${prefix}_${name}`;
      return [name, vault.keep(own, value, isSecretSetting(name, value))];
    });
    // A variable in an argument is the entry's own, if it sets one.
    const own = Object.fromEntries(variables);
    const words = args.map((word, at) =>
      vault.keep(`${prefix}_ARG_${at + 1}`, word, isSecretWord(word, args[at - 1]), own),
    );
    const given = variables.length > 0 ? own : undefined;
    return { mcp: { command, args: words, env: given, cwd: resolvePath(cwd, folder) } };
  }
  if (!url) throw unusable("It has neither command nor url");
  return { mcp: { url: vault.keep(`${prefix}_URL`, url, isSecretWord(url)) }, ...toHeaders(entry, prefix, vault) };
}

function toHeaders(entry: Entry, prefix: string, vault: Vault): { auth?: Auth[]; headers?: Record<string, string> } {
  const auth: Auth[] = [];
  const headers: Record<string, string> = {};
  for (const [name, whole] of Object.entries(entry.headers)) {
    const [, scheme, value = whole] = /^(Bearer|Basic|Token|[\w-]+(?= +\$)) +(.+)$/i.exec(whole) ?? [];
    const kept = vault.keep(`${prefix}_${name}`, value, Boolean(scheme) || isSecretSetting(name, value));
    if (typeof kept === "string") headers[name] = scheme ? `${scheme} ${kept}` : kept;
    else if ("$join" in kept)
      throw unusable(`The header ${name} must be one variable, alone or after a word such as Bearer`);
    else auth.push({ type: "header", name, ...(scheme && { prefix: scheme }), env: kept.$env });
  }
  return { ...(auth.length > 0 && { auth }), ...(Object.keys(headers).length > 0 && { headers }) };
}
