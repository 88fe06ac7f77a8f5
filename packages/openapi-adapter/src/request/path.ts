import type { Parameter } from "../document/operations.ts";

const PLACEHOLDER = /\{([^{}]+)\}/g;

/**
 * Converts a key of `paths` to a path and its parameters. The path starts with exactly one slash, so that no key can
 * change the origin. A fragment is dropped, and a fixed query is kept.
 */
export function readPath(key: string, declared: Parameter[]): { path: string; parameters: Parameter[] } {
  const [written = ""] = key.replace(/\{[?&][^{}]*\}/g, "").split("#");
  const [start = "", query = ""] = written.trim().split(/\?(.*)/s);
  const route = withBraces(start.replace(/^[/\\\s]*/, "/"), declared);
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
  return { path, parameters: [...inPath, ...others] };
}

/** Some documents write `/pets/:id`, as routers do. Unless it is declared, it may be literal, as in `/text/:analyze`. */
function withBraces(route: string, declared: Parameter[]): string {
  return route.replace(/(?<=\/):([\w-]+)/g, (written, name) => (findInPath(name, declared) ? `{${name}}` : written));
}

function findInPath(name: string, declared: Parameter[]): Parameter | undefined {
  return declared.find((parameter) => parameter.in === "path" && parameter.name === name);
}

function specOf(name: string, declared: Parameter[]): Parameter["spec"] {
  return findInPath(name, declared)?.spec ?? { schema: { type: "string" } };
}
