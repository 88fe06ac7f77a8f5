import type { Args, HttpBinding } from "@toolrail/schema-core";
import { refusal } from "@toolrail/schema-core/calls";
import { type HttpParameter, isTransportHeader } from "@toolrail/schema-core/http";
import { argumentOf } from "./arguments.ts";
import { oneLine } from "./sendable.ts";
import { isEmptyCollection, toPairs, toSegment } from "./styles.ts";
import { percentEncode, verbatim } from "./text.ts";

/** Headers by lower-case name. */
export type Headers = Record<string, string>;

/** A call's headers, without credentials. The binding's win over arguments, and the pipeline's `extra` over both. */
export function buildHeaders(binding: HttpBinding, args: Args, extra: Headers = {}): Headers {
  const headers: Headers = binding.accept ? { accept: binding.accept } : {};
  const cookies: string[] = [];
  const set = (name: string, value: string) => {
    if (name.toLowerCase() === "cookie") cookies.push(value);
    else headers[name.toLowerCase()] = value;
  };
  for (const parameter of binding.parameters) {
    const { argument, name, in: place } = parameter;
    const value = argumentOf(args, argument) ?? null;
    if (value === null || isEmptyCollection(value)) continue;
    if (place === "cookie") cookies.push(...toCookies(parameter, value));
    // Documents do list some of the transport's headers as parameters.
    if (place === "header" && !isTransportHeader(name)) {
      set(name, oneLine(toSegment(name, value, parameter, verbatim), argument));
    }
  }
  for (const [name, value] of Object.entries({ ...binding.headers, ...extra })) set(name, value);
  if (cookies.length > 0) headers.cookie = cookies.join("; ");
  return headers;
}

function toCookies(parameter: HttpParameter, value: unknown): string[] {
  const { argument, name, style } = parameter;
  const encode = (text: string) => {
    oneLine(text, argument);
    if (style !== "cookie") return percentEncode(text);
    if (text.includes(";")) throw refusal(argument, "holds a semicolon, which ends a cookie", "text without one");
    return text;
  };
  return toPairs(name, value, parameter, encode).map(
    ([key, text]) => `${key === name ? key : percentEncode(oneLine(key, argument))}=${text}`,
  );
}
