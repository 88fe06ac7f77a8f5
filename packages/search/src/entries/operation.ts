import { isHttp, type Tool } from "@toolrail/schema-core";
import { type Action, actionsOf, isPlainVerb } from "../language/meanings.ts";
import { termOf, termsOf, wordsOf } from "../language/terms.ts";

const METHOD_ACTIONS: Record<string, Action[]> = {
  PUT: ["update", "create"],
  PATCH: ["update"],
  DELETE: ["delete"],
};

/** What a tool does, and to what. */
export type Operation = {
  tool: Tool;
  /** Its name without the namespace. */
  id: string;
  /** Empty for a tool that is not an HTTP request and has no `search_path`. */
  path: string;
  /** Empty when nothing says. */
  actions: Action[];
  /** The terms that tell it from its neighbours: those of its path, or else of its name. */
  route: string[];
  /** The terms for the thing that it acts on. */
  subject: string[];
  /** Whether it reads a list. */
  isList: boolean;
};

const searchPath = ({ binding }: Tool) => ("search_path" in binding ? String(binding.search_path) : "");

export function readOperation(tool: Tool): Operation {
  const { method = "", path = "" } = isHttp(tool) ? tool.binding : { path: searchPath(tool) };
  const id = tool.name.slice(tool.namespace.length + 1);
  const fromPath = segmentsOf(path);
  const nouns = (fromPath.length > 0 ? fromPath : [termsOf(id)])
    .map((terms) => terms.filter((term) => !isPlainVerb(term)))
    .filter((terms) => terms.length > 0);
  const actions = actionsOfTool(tool, id, method);
  const isList = actions.includes("read") && givesList(tool, id, path);
  return { tool, id, path, actions, route: [...new Set(nouns.flat())], subject: nouns.at(-1) ?? [], isList };
}

/** A text's first sentence, and the rest. */
export function splitFirstSentence(text: string): [first: string, rest: string] {
  const end = text.search(/\.\s+[A-Z]/);
  return end < 0 ? [text, ""] : [text.slice(0, end), text.slice(end)];
}

/** The terms of each fixed part of a path, without version numbers. */
export function segmentsOf(path: string): string[][] {
  return path
    .replace(/\{[^{}]*\}|\.json\b/g, "")
    .split(/[/.:#]/)
    .map((segment) => termsOf(segment).filter((term) => !/^(v?\d|api$)/.test(term)))
    .filter((terms) => terms.length > 0);
}

/** The names of the reply's fields that hold lists. */
export function listsIn({ output }: Tool): string[] {
  return Object.entries(output?.properties ?? {}).flatMap(([name, field]) => (field.type === "array" ? [name] : []));
}

/** Many APIs send everything by POST, and other tools have no method, so there the tool's own verb decides. */
function actionsOfTool(tool: Tool, id: string, method: string): Action[] {
  const named = (word: string) => (word === "post" ? [] : actionsOf(termOf(word)));
  const opening = named(wordsOf(tool.description)[0] ?? "");
  const certain: Action[] | undefined = tool.effect === "read" ? ["read"] : METHOD_ACTIONS[method];
  if (certain) return [...new Set([...certain, ...opening])];
  const said = [opening, ...wordsOf(id).map(named)].find((actions) => actions.length > 0);
  return said ?? (method === "POST" ? ["create", "update"] : []);
}

function givesList(tool: Tool, id: string, path: string): boolean {
  if (tool.output?.type === "array") return true;
  if (wordsOf(`${id} ${tool.description}`).some((word) => /^(lists?|search(es)?|all)$/.test(word))) return true;
  return !path.endsWith("}") && listsIn(tool).some((name) => /^(data|items|results|values?|records)$/i.test(name));
}
