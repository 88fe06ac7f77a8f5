import { nearest } from "@toolrail/error-shape";
import { problemAt } from "../files/check-format.ts";
import type { Document } from "../files/document.ts";
import { toProblem } from "../files/problems.ts";
import type { Problem } from "../interfaces.ts";
import { nameTools } from "../names.ts";
import type { Tool } from "../tool.ts";
import { didYouMean, EntryError } from "./entry-error.ts";

/** A file's tools while its entries are applied. Each stays under the name that its source gave it. */
export type Toolset = {
  tools: Map<string, Tool>;
  problems: Problem[];
  /** The name that an entry's id gives, before any rename. */
  nameOf(id: string): string;
  /** Whether the source or an entry gives this name, even to a tool that is withheld. */
  isTaken(name: string): boolean;
  /** Makes or changes the tool of an entry. An error is reported, and the tool is left out. `keyFor` says which entry holds a field. */
  settle(id: string, make: () => Tool | Promise<Tool>, keyFor?: (field: unknown) => string): Promise<void>;
  /** The tool that an entry means by an id, a new name or a full name. Throws `EntryError` about `where`. */
  find(id: string, where: EntryError["path"]): Tool;
};

/** A tool's name without its namespace. */
export const idOf = (name: string) => name.slice(name.indexOf("_") + 1);

export function createToolset(document: Document, namespace: string, ids: string[], imported: Tool[]): Toolset {
  const tools = new Map(imported.map((tool) => [tool.name, tool]));
  const problems: Problem[] = [];
  const names = new Map(nameTools(namespace, ids).map((each, index) => [ids[index], each]));
  const nameOf = (id: string) => names.get(id) ?? nameTools(namespace, [id])[0] ?? id;
  const taken = new Set([...tools.keys(), ...names.values()]);

  async function settle(id: string, make: () => Tool | Promise<Tool>, keyFor = (_: unknown) => id): Promise<void> {
    try {
      tools.set(nameOf(id), await make());
    } catch (error) {
      // Without its entry an imported tool could lose a safety setting, such as its effect or a pin.
      tools.delete(nameOf(id));
      if (!(error instanceof EntryError)) return void problems.push(toProblem(error, document.file));
      const key = keyFor(error.path[0]);
      const message = key === id ? error.message : `${error.message} (for ${id})`;
      problems.push(await problemAt(document, ["tools", key, ...error.path], message));
    }
  }

  function find(id: string, where: EntryError["path"]): Tool {
    const wanted = [nameOf(id), id];
    const tool =
      tools.get(nameOf(id)) ?? tools.get(id) ?? [...tools.values()].find((each) => wanted.includes(each.name));
    if (tool) return tool;
    if (names.has(id)) throw new EntryError(where, `names ${id}, whose own entry has an error`);
    const meant = nearest(id, [...tools.keys()].map(idOf));
    throw new EntryError(where, `names ${id}, which is not a tool of this file${didYouMean(meant)}`);
  }

  return { tools, problems, nameOf, isTaken: (each) => taken.has(each), settle, find };
}
