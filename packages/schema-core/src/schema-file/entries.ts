import { nearest } from "@toolrail/error-shape";
import { checkFormat, problemAt } from "../files/check-format.ts";
import type { Document } from "../files/document.ts";
import { toProblem } from "../files/problems.ts";
import type { Problem } from "../interfaces.ts";
import { nameTools } from "../names.ts";
import type { Tool } from "../tool.ts";
import { curate } from "./curate.ts";
import { declaredToTool, EntryFault } from "./declared-tool.ts";
import { declaredUndo } from "./declared-undo.ts";
import { type Curation, curatedTool, type DeclaredUndo, declaredTool, type Service } from "./format.ts";

/** The tools that a file's entries declare, with the imported ones as its entries adjust them. */
export async function applyEntries(
  document: Document,
  service: Service,
  entries: Record<string, unknown>,
  imported: Tool[] | undefined,
) {
  const { namespace, idempotency } = service;
  const inheriting = (tool: Tool): Tool => (idempotency ? { ...tool, idempotency } : tool);
  const tools = new Map(imported?.map((tool) => [tool.name, inheriting(tool)]));
  const problems: Problem[] = [];
  const ids = Object.keys(entries);
  const names = nameTools(
    namespace,
    ids.map((id) => ({ id, identity: id })),
  );
  const nameOf = (id: string) => names[ids.indexOf(id)] ?? nameTools(namespace, [{ id, identity: id }])[0] ?? id;

  async function readEntry(id: string, name: string): Promise<[Tool, Curation]> {
    const part = { path: ["tools", id], value: entries[id] };
    const original = tools.get(name);
    if (original) return [original, await checkFormat(curatedTool, document, part)];
    if (imported && !(service.base_url && Object.hasOwn(part.value ?? {}, "path"))) {
      const meant = nearest(name, tools.keys())?.slice(namespace.length + 1);
      throw new EntryFault([], `is not an operation of the document${meant ? `; did you mean ${meant}?` : ""}`);
    }
    const entry = await checkFormat(declaredTool, document, part);
    return [inheriting(declaredToTool(name, entry, service)), entry];
  }

  async function settle(id: string, name: string, make: () => Tool | Promise<Tool>): Promise<void> {
    try {
      tools.set(name, await make());
    } catch (error) {
      // Without its entry an imported tool could lose a safety setting, such as its effect.
      tools.delete(name);
      const isEntryFault = error instanceof EntryFault;
      problems.push(
        isEntryFault
          ? await problemAt(document, ["tools", id, ...error.path], error.message)
          : toProblem(error, document.file),
      );
    }
  }

  const undos: { id: string; tool: Tool; undo: DeclaredUndo }[] = [];
  for (const [index, id] of ids.entries()) {
    const name = names[index] ?? id;
    await settle(id, name, async () => {
      const [original, curation] = await readEntry(id, name);
      const tool = curate(original, curation);
      if (curation.undo) undos.push({ id, tool, undo: curation.undo });
      return tool;
    });
  }

  const known = new Map(undos.length > 0 ? tools : []);
  const all = [...known.values()];
  const find = (id: string) => known.get(nameOf(id)) ?? known.get(id);
  for (const { id, tool, undo } of undos)
    await settle(id, tool.name, () => ({ ...tool, undo: [declaredUndo(undo, all, find)] }));
  return { tools: [...tools.values()], problems };
}
