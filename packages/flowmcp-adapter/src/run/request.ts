import { isRecord } from "@toolrail/error-shape";
import { type Args, stringifyJson } from "@toolrail/schema-core";
import { refusal } from "@toolrail/schema-core/calls";
import { type Field, type FlowMcpBinding, hasBody, type Slot, type Template, wholeSlot } from "../binding.ts";
import type { FetchRequest } from "../sandbox/schema-sandbox.ts";

/** A request as FlowMCP's hooks see it, with a placeholder for each server parameter. */
export type Struct = { url: string; method: string; headers: Record<string, unknown>; body?: unknown };

/** The request that a schema declares for these arguments. Throws `INVALID_ARGUMENT`. */
export function declaredRequest(
  { site, route, base_url }: FlowMcpBinding,
  args: Args,
  placeholders: Record<string, string>,
): Struct {
  const given = new Map(Object.entries(args).filter(([, value]) => value !== undefined));
  const write = (template: Template, slotText = ({ argument }: Slot) => toText(given.get(argument))) =>
    template
      .map((part) => {
        if (typeof part === "string") return part;
        return "secret" in part ? placeholders[part.secret] : slotText(part);
      })
      .join("");
  const valuesOf = (fields: Field[]) =>
    fields
      .filter(([, template]) => isGiven(template, given))
      .map(([name, template]): [string, unknown] => {
        const whole = wholeSlot(template);
        return [name, whole ? given.get(whole.argument) : write(template)];
      });

  const target = write(withoutAbsent(route.target, given), (slot) => inPath(slot, toText(given.get(slot.argument))));
  const pairs = valuesOf(route.query).map(([name, value]): [string, string] => [name, toText(value)]);
  const query = pairs.length > 0 ? (target.includes("?") ? "&" : "?") + new URLSearchParams(pairs) : "";
  return {
    url: (site.origin || (base_url && new URL(base_url).origin)) + target + query,
    method: route.method,
    headers: Object.fromEntries(valuesOf(route.headers)),
    body: Object.fromEntries(valuesOf(route.body)),
  };
}

/** A struct as it is sent: its body as JSON, or as a form if its headers say so. */
export function toFetchRequest({ url, method, headers, body = {} }: Struct): FetchRequest {
  const lower = Object.fromEntries(Object.entries(headers).map(([name, value]) => [name.toLowerCase(), String(value)]));
  if (!hasBody(method, Object.keys(Object(body)).length > 0)) return { url, method, headers: lower };
  const type = lower["content-type"] ?? "application/json";
  return { url, method, headers: { ...lower, "content-type": type }, body: toBody(body, type) };
}

function toBody(body: unknown, type: string): string {
  if (typeof body === "string") return body;
  if (!/x-www-form-urlencoded/i.test(type) || !isRecord(body)) return stringifyJson(body);
  return new URLSearchParams(
    Object.entries(body).map(([name, value]): [string, string] => [name, toText(value)]),
  ).toString();
}

/** Converts a value to text. A list is joined with commas. */
export function toText(value: unknown): string {
  if (Array.isArray(value)) return value.map(toText).join(",");
  return isRecord(value) ? stringifyJson(value) : String(value ?? "");
}

/** Whether a field should be sent. Throws if only some of its arguments are given. */
function isGiven(template: Template, given: Map<string, unknown>): boolean {
  const names = template.flatMap((part) => (typeof part === "object" && "argument" in part ? part.argument : []));
  const absent = names.find((name) => !given.has(name));
  const present = names.find((name) => given.has(name));
  if (absent && present) throw refusal(absent, `is required with ${present}`, "a value");
  return absent === undefined;
}

/** Removes each absent optional argument from a path, along with the slash before it. */
function withoutAbsent(target: Template, given: Map<string, unknown>): Template {
  const isAbsent = (part: Template[number] | undefined) =>
    typeof part === "object" && "argument" in part && part.is_optional && !given.has(part.argument);
  return target.flatMap((part, index): Template => {
    if (isAbsent(part)) return [];
    return [typeof part === "string" && isAbsent(target[index + 1]) ? part.replace(/\/$/, "") : part];
  });
}

function inPath({ argument, is_reserved }: Slot, text: string): string {
  const escaped = (piece: string) => encodeURIComponent(piece.replace(/\p{Surrogate}/gu, "\uFFFD"));
  const written = is_reserved ? text.replace(/%(?![\da-f]{2})|[^%:/@$+,]+/gi, escaped) : escaped(text);
  if (written.split("/").some((piece) => /^(\.|%2e){0,2}$/i.test(piece))) {
    throw refusal(argument, "would lead to another endpoint", 'a value that is not empty, "." or ".."');
  }
  return written;
}
