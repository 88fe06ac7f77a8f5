import { type Json, textOf } from "../values.ts";

const PLACEHOLDER = /\{([^{}]+)\}/g;

/**
 * The path that a path key means, and the parameters that go with it. It starts with exactly one slash, so that no
 * key can reach into the origin. A fragment only tells operations apart; a fixed query is kept.
 */
export function readPath(key: string, declared: Json[]): { path: string; parameters: Json[] } {
  const [written = ""] = key.replace(/\{[?&][^{}]*\}/g, "").split("#");
  const [start = "", query = ""] = written.trim().split(/\?(.*)/s);
  const route = start.replace(/^[/\\\s]*/, "/");
  if (/[{}]/.test(route.replace(PLACEHOLDER, ""))) throw new Error("its path has an unmatched brace");

  const names = new Set([...route.matchAll(PLACEHOLDER)].map(([, name = ""]) => name));
  const inPath = [...names].map((name) => ({ ...placeholderFor(name, declared), name, in: "path", required: true }));
  let others = declared.filter((parameter) => parameter.in !== "path");

  const fixed: string[] = [];
  for (const pair of query.split("&").filter(Boolean)) {
    const [name = "", value = ""] = pair.split("=");
    const twin = others.find((parameter) => parameter.in === "query" && textOf(parameter.name) === name);
    const [, placeholder] = /^\{(.+)\}$/.exec(value || name) ?? [];
    if (twin && (placeholder || !value)) continue;
    if (placeholder) {
      const wireName = value ? name : placeholder;
      others.push({ required: true, ...placeholderFor(placeholder, declared), name: wireName, in: "query" });
    } else {
      if (/[{}]/.test(pair)) throw new Error("its path has a placeholder inside a query value");
      others = others.filter((parameter) => parameter !== twin);
      fixed.push(pair);
    }
  }
  return { path: fixed.length > 0 ? `${route}?${fixed.join("&")}` : route, parameters: [...inPath, ...others] };
}

function placeholderFor(name: string, declared: Json[]): Json {
  const found = declared.find((parameter) => parameter.in === "path" && textOf(parameter.name) === name);
  return found ?? { schema: { type: "string" } };
}
