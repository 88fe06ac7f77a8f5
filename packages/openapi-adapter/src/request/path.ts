import type { Operation, Parameter } from "../document/operations.ts";
import type { Warn } from "../document/swagger.ts";
import { type Placeholder, readPlaceholder } from "./placeholders.ts";

const PLACEHOLDER = /\{([^{}]+)\}/g;
// A router's constraint may hold braces of its own, as in `{year:[0-9]{4}}`.
const ROUTER_PLACEHOLDER = /\{([^{}:]+:(?:[^{}]|\{[\d,]+\})+|[^{}]+)\}/g;
const NAMES_AN_OBJECT = /(id|name|key|slug|number|index|path|token|code)$/i;

type Path = { path: string; parameters: Parameter[]; placeholders: Map<string, Placeholder> };

/**
 * Converts a key of `paths` to a path and its parameters. The path starts with exactly one slash, so that no key can
 * change the origin. A fragment is dropped, and a fixed query is kept.
 */
export function readPath({ key, method }: Operation, declared: Parameter[], warn: Warn): Path {
  const placeholders = new Map<string, Placeholder>();
  const withPlainNames = (text: string) =>
    text.replace(ROUTER_PLACEHOLDER, (_, inner: string) => {
      const isName = /^[\w:-]+$/.test(inner) && declared.some(({ name }) => name === inner);
      const placeholder = isName ? { name: inner } : readPlaceholder(inner);
      if (!placeholders.has(placeholder.name)) placeholders.set(placeholder.name, placeholder);
      return `{${placeholder.name}}`;
    });
  const [written = ""] = withPlainNames(key.replace(/\{[?&][^{}]*\}/g, "")).split("#");
  const [start = "", query = ""] = written.trim().split(/\?(.*)/s);
  const route = withPlainNames(withBraces(start.replace(/^[/\\\s]*/, "/"), method, declared, warn));
  if (/[{}]/.test(route.replace(PLACEHOLDER, ""))) throw new Error("its path has an unmatched brace");

  let others = declared.filter((parameter) => parameter.in !== "path");

  const fixed: string[] = [];
  for (const pair of query.split("&").filter(Boolean)) {
    const [name = "", value = ""] = pair.split("=");
    const duplicate = others.find((parameter) => parameter.in === "query" && parameter.name === name);
    const [, placeholder] = /^\{([^{}]+)\}$/.exec(value || name) ?? [];
    if (duplicate && (placeholder || !value)) continue;
    if (placeholder) {
      const wireName = value ? name : placeholder;
      others.push({ name: wireName, in: "query", required: true, spec: specOf(placeholder, declared) });
    } else {
      others = others.filter((parameter) => parameter !== duplicate);
      fixed.push(pair);
    }
  }
  const path = fixed.length > 0 ? `${route}?${fixed.join("&")}` : route;
  const names = new Set([...path.matchAll(PLACEHOLDER)].map(([, name = ""]) => name));
  const inPath = [...names].map((name) => ({ name, in: "path", required: true, spec: specOf(name, declared) }));
  return { path, parameters: [...inPath, ...others], placeholders };
}

/** Converts `/pets/:id`, `/files/*` and `/files/*path`, which routers write and some documents copy. */
function withBraces(route: string, method: string, declared: Parameter[], warn: Warn): string {
  const named = route.replace(/(?<=\/):([A-Za-z_][\w-]*)/g, (written, name) => {
    // Undeclared, it may be a custom method, as in `POST /text/:analyze`.
    const canBeMethod = method === "POST" || declared.some((parameter) => parameter.name === name);
    const isParameter = findInPath(name, declared) || !canBeMethod || NAMES_AN_OBJECT.test(name);
    if (isParameter || route.includes(`${written}/`)) return `{${name}}`;
    warn(`${written} is not declared as a parameter, so it is sent as it is written`);
    return written;
  });
  return named.replace(/(?<=\/)\*{1,2}(\w*)(?=\/?$)/, (_, name) => {
    const unplaced = declared.find((each) => each.in === "path" && !named.includes(`{${each.name}}`));
    const free = named.includes("{path}") ? "wildcard" : "path";
    return `{*${name || (unplaced && unplaced.name !== "*" ? unplaced.name : free)}}`;
  });
}

function findInPath(name: string, declared: Parameter[]): Parameter | undefined {
  const inPath = declared.filter((parameter) => parameter.in === "path");
  const plain = (text: string) => readPlaceholder(text).name.toLowerCase().replace(/[_-]/g, "");
  return inPath.find((each) => each.name === name) ?? inPath.find((each) => plain(each.name) === plain(name));
}

function specOf(name: string, declared: Parameter[]): Parameter["spec"] {
  return findInPath(name, declared)?.spec ?? { schema: { type: "string" } };
}
