import { isRecord } from "@toolrail/error-shape";
import { type Args, type HttpBinding, stringifyJson } from "@toolrail/schema-core";
import { memoizeByObject, refusal } from "@toolrail/schema-core/calls";
import type { HttpParameter } from "@toolrail/schema-core/http";
import { isFormType, isJsonType } from "../media-type.ts";
import { getArgument } from "./arguments.ts";
import { isSameQueryName, splitQuery } from "./query.ts";
import { isEmptyCollection, joinPairs, toPairs, toSegment } from "./styles.ts";
import { percentEncode, reservedInPath, segmentsInPath, toText } from "./text.ts";

const PLACEHOLDER = /\{([^{}]*)\}/g;
const EMPTY_OR_DOTS = /^(\.|%2e){0,2}$/i;

/** What affects a query besides the call's arguments. */
export type QueryOptions = {
  /** The query of a next-page link. It replaces the query arguments. */
  pageQuery?: string;
  /** The path of a next-page link, if it is not the tool's own. */
  pagePath?: string;
  /**
   * The pinned and hidden arguments. Other arguments cannot override them, and they are kept even if a next-page link
   * omits them.
   */
  concealed?: readonly string[];
};

/** The parts of a tool's URL that are the same for every call. */
const urlTemplate = memoizeByObject((binding: HttpBinding) => {
  const { origin, pathname, search } = new URL(binding.base_url);
  // Some documents use a fragment to distinguish operations on one path. It is never sent.
  const [, path = "", pathQuery = ""] = /^\/?([^?#]*)\??([^#]*)/.exec(binding.path) ?? [];
  return { prefix: origin + pathname.replace(/\/+$/, ""), baseQuery: search, segments: path.split("/"), pathQuery };
});

/** Builds a call's URL, without credentials. */
export function buildUrl(
  binding: HttpBinding,
  args: Args,
  { pageQuery, pagePath, concealed = [] }: QueryOptions = {},
): URL {
  const { prefix, baseQuery, segments, pathQuery } = urlTemplate(binding);
  const filled = segments.map((segment, index) =>
    segment.includes("{") ? fillSegment(segment, segments.slice(index + 1), binding, args) : segment,
  );
  // An empty value leaves one closing slash, whether or not the path ends in one.
  const isDoubled = filled.at(-2) === "" && segments.at(-2) !== "";
  const path = `/${(isDoubled ? filled.slice(0, -1) : filled).join("/")}`;
  const pinned = binding.parameters.filter(
    ({ argument, in: place }) => place !== "path" && concealed.includes(argument),
  );
  const open = binding.parameters.filter((parameter) => !pinned.includes(parameter));
  const ownQuery = pathQuery && fillQuery(pathQuery, binding, args);
  const fixed = splitQuery([baseQuery, ownQuery, buildQuery(pinned, args, [])].filter(Boolean).join("&"));

  const fixedNames = [...fixed, ...pinned.filter((parameter) => parameter.in === "query")].map(({ name }) => name);
  const given = pageQuery ?? buildQuery(open, args, fixedNames);
  const replaced = fixed.length > 0 ? splitQuery(given).map(({ name }) => name) : [];
  const kept = fixed.filter(({ name }) => !replaced.includes(name)).map(({ text }) => text);
  const query = [...kept, given].filter(Boolean).join("&");
  const url = new URL(`${prefix}${binding.path && path}${query && `?${query}`}`);
  if (pagePath) url.pathname = pagePath;
  return url;
}

/** `following` are the segments after this one. An empty last one is the path's closing slash. */
function fillSegment(segment: string, following: string[], binding: HttpBinding, args: Args): string {
  let parameter: HttpParameter | undefined;
  const isLast = following.every((each) => each === "");
  const whole = /^\{[^{}]*\}$/.test(segment) ? pathParameter(binding, segment.slice(1, -1)) : undefined;
  const canBeEmpty = isLast && whole?.allow_empty && ["GET", "HEAD"].includes(binding.method);
  if (canBeEmpty && ["", "/"].includes(getArgument(args, whole.argument) as string)) return "";
  let filled = segment.replace(PLACEHOLDER, (written, name: string, at: number) => {
    parameter = pathParameter(binding, name) ?? { argument: name, name, in: "path" };
    return pathValue(parameter, args, isQuoted(segment, at, written));
  });
  if (!parameter) return filled;
  // A resource's name is often written with the slash that the path already has.
  if (whole) filled = filled.replace(/^\/(?=[^/])/, "");
  if (whole?.allow_empty && following.length > 0) filled = filled.replace(/(?<=.)(\/|%2F)$/, "");
  const pieces = (canBeEmpty ? filled.replace(/(?<=.)\/$/, "") : filled).split("/");
  if (pieces.some((piece) => EMPTY_OR_DOTS.test(piece))) {
    throw refusal(parameter.argument, "would lead to another endpoint", 'a value other than "." or ".."');
  }
  return filled;
}

const isQuoted = (template: string, at: number, placeholder: string) =>
  template[at - 1] === "'" && template[at + placeholder.length] === "'";

function fillQuery(query: string, binding: HttpBinding, args: Args): string {
  // A placeholder for a query parameter is left out here, and written with the other query parameters.
  const parts = query.split("&").filter((part) => {
    return [...part.matchAll(PLACEHOLDER)].every(([, name = ""]) => pathParameter(binding, name));
  });
  return parts.join("&").replace(PLACEHOLDER, (written, name: string, at: number, template: string) => {
    const { argument } = pathParameter(binding, name) as HttpParameter;
    return pathValue({ argument, name, in: "path" }, args, isQuoted(template, at, written));
  });
}

function pathParameter({ parameters }: HttpBinding, name: string): HttpParameter | undefined {
  return parameters.find((parameter) => parameter.in === "path" && parameter.name === name);
}

function pathValue(parameter: HttpParameter, args: Args, isInQuotes: boolean): string {
  const value = getArgument(args, parameter.argument) ?? "";
  if (value === "" || isEmptyCollection(value)) {
    throw refusal(parameter.argument, "is part of the path, and is missing or empty", "a value that is not empty");
  }
  const { name, allow_reserved, allow_slashes } = parameter;
  const encode = allow_reserved ? reservedInPath : allow_slashes ? segmentsInPath : percentEncode;
  const text = toSegment(name, value, parameter, encode);
  // In a quoted string, as in OData's `Users('{id}')`, a quote is written twice.
  return isInQuotes ? text.replace(/'|%27/g, "$&$&") : text;
}

function buildQuery(parameters: HttpParameter[], args: Args, fixedNames: string[]): string {
  const pieces = parameters.map((parameter) => {
    const value = getArgument(args, parameter.argument) ?? null;
    if (value === null || (parameter.in !== "query" && parameter.in !== "querystring")) return "";
    const piece =
      parameter.in === "query" ? joinPairs(toPairs(parameter.name, value, parameter)) : wholeQuery(value, parameter);
    // The keys of an object become names in the query, where one could turn `?action=list` into another operation.
    const clash = fixedNames.find(
      (fixed) => fixed !== parameter.name && splitQuery(piece).some(({ name }) => isSameQueryName(name, fixed)),
    );
    if (clash) throw refusal(parameter.argument, `sets ${clash}, which this tool fixes`, `a value without ${clash}`);
    return piece;
  });
  return pieces.filter(Boolean).join("&");
}

function wholeQuery(value: unknown, { media_type = "application/x-www-form-urlencoded" }: HttpParameter): string {
  if (!isFormType(media_type)) return percentEncode(isJsonType(media_type) ? stringifyJson(value) : toText(value));
  if (!isRecord(value)) return new URLSearchParams(toText(value)).toString();
  return joinPairs(Object.entries(value).flatMap(([name, field]) => (field === null ? [] : toPairs(name, field, {}))));
}
