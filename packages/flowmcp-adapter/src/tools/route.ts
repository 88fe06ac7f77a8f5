import type { Args } from "@toolrail/schema-core";
import { isTransportHeader } from "@toolrail/schema-core/http";
import type { Field, Route, Slot, Template } from "../binding.ts";
import { LIMITS } from "../limits.ts";
import type { FlowTool, Parameter } from "../read/format.ts";
import { PLACEHOLDER } from "../read/placeholders.ts";
import { type Input, inputNamed } from "./inputs.ts";

const RESERVED = /[/:@!$&'()*+,=%]/;

/** What a tool's templates can name. */
export type Names = { inputs: Input[]; secrets: string[]; examples: Args[] };

/** The request that a tool declares. `address` is its root's path followed by its own. Throws if it cannot be made. */
export function toRoute(tool: FlowTool, address: string, headers: Record<string, string>, names: Names): Route {
  const fieldsIn = (location: string) =>
    tool.parameters
      .filter(({ position }) => position.location === location)
      .map((parameter): Field => [parameter.position.key, templateOf(parameter, names)]);
  const [target, secretFields] = withoutSecretFields(address, names.secrets);
  return {
    method: tool.method,
    target: toTarget(target, fieldsIn("insert"), names),
    query: [...secretFields, ...fieldsIn("query")],
    body: fieldsIn("body"),
    headers: Object.entries(headers)
      .filter(([name]) => !isTransportHeader(name))
      .map(([name, value]) => [name, split(value, PLACEHOLDER, (word) => [partNamed(word, names)])]),
  };
}

function templateOf({ position: { key, value } }: Parameter, names: Names): Template {
  const isWhole = /^\{\{[^{}]*\}\}$/.test(value);
  return split(value, PLACEHOLDER, (word) => {
    const isOwn = word === "USER_PARAM" || (isWhole && !names.secrets.includes(word));
    return [isOwn ? slotNamed(key, names) : partNamed(word, names)];
  });
}

function partNamed(name: string, names: Names): Template[number] {
  return names.secrets.includes(name) ? { secret: name } : slotNamed(name, names);
}

function slotNamed(name: string, { inputs }: Names): Slot {
  const input = inputNamed(inputs, name);
  if (!input) throw new Error(`it has {{${name}}} where no parameter fills it`);
  return { argument: input.argument };
}

/** `text` with what `replace` gives for each match's captured name. */
function split(text: string, pattern: RegExp, replace: (name: string) => Template): Template {
  const parts: Template = [];
  let done = 0;
  for (const match of text.matchAll(pattern)) {
    parts.push(text.slice(done, match.index), ...replace(match.slice(1).find(Boolean) ?? ""));
    done = match.index + match[0].length;
  }
  return [...parts, text.slice(done)].filter((part) => part !== "");
}

/** Takes `apikey={{KEY}}` out of a path's own query, since a plain HTTP tool can send it as a credential. */
function withoutSecretFields(address: string, secrets: string[]): [string, Field[]] {
  const [, path = "", query] = /^([^?#]*)(?:\?([^#]*))?/.exec(address) ?? [];
  const fields: Field[] = [];
  const kept = (query?.split("&") ?? []).filter((part) => {
    const [, name = "", secret = ""] = /^([\w.-]+)=\{\{(?:SERVER_PARAM:)?(\w+)\}\}$/.exec(part) ?? [];
    if (secrets.includes(secret)) fields.push([name, [{ secret }]]);
    return !secrets.includes(secret);
  });
  return [kept.length > 0 ? `${path}?${kept.join("&")}` : path, fields];
}

/** A colon can stand anywhere in a path, so only declared keys are slots, the longest first. */
function toTarget(target: string, inserts: Field[], names: Names): Template {
  const byKey = new Map(inserts.filter(([key]) => key));
  const keys = [...byKey.keys()].sort((a, b) => b.length - a.length).map((key) => key.replace(/\W/g, "\\$&"));
  const key = `(${keys.join("|") || "(?!)"})`;
  const slots = new RegExp(`:${key}|\\{\\{${key}\\}\\}|${PLACEHOLDER.source}|\\{${key}\\}|\\{(\\w+)\\}`, "g");
  const parts = split(target, slots, (name) => byKey.get(name) ?? [partNamed(name, names)]);
  if (parts.length > LIMITS.items) throw new Error(`its path has more than ${LIMITS.items} parts`);
  return parts.map((part) => (typeof part === "object" && "argument" in part ? inPath(part, names) : part));
}

/** An id is fully escaped, unless the schema's own examples contain reserved characters, as a DOI does. */
function inPath({ argument }: Slot, { inputs, examples }: Names): Slot {
  const input = inputs.find((each) => each.argument === argument);
  const samples = [input?.default, input?.schema.enum, ...examples.map((example) => example[argument])];
  return {
    argument,
    ...(RESERVED.test(samples.flat(2).join("")) && { is_reserved: true }),
    ...(input?.isOptional && input.default === undefined && { is_optional: true }),
  };
}
