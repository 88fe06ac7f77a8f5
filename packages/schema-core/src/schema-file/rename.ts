import { MAX_NAME_LENGTH } from "../names.ts";
import type { Tool } from "../tool.ts";
import type { CallTemplate, Undo } from "../undo.ts";
import { EntryError } from "./entry-error.ts";
import type { Curation } from "./tool-formats.ts";
import { idOf, type Toolset } from "./toolset.ts";

/** Gives tools the names that their entries ask for, in the inverses that name them too. */
export async function applyRenames(set: Toolset, curations: Map<string, Curation>): Promise<void> {
  const renamed = new Map<string, string>();
  for (const [id, curation] of curations) {
    const tool = set.tools.get(set.nameOf(id));
    const name = `${tool?.namespace}_${curation.name}`;
    if (!tool || curation.name === undefined || name === tool.name) continue;
    await set.settle(id, () => {
      if (name.length > MAX_NAME_LENGTH)
        throw new EntryError(["name"], `makes ${name}, which is over ${MAX_NAME_LENGTH} characters`);
      // A name that another rename frees stays taken, because earlier writes in the ledger use it for the first tool.
      if (set.isTaken(name) || [...renamed.values()].includes(name))
        throw new EntryError(["name"], `is ${idOf(name)}, which another tool has or had`);
      renamed.set(tool.name, name);
      return { ...tool, name, renamed_from: tool.name };
    });
  }
  for (const [key, tool] of renamed.size > 0 ? set.tools : []) set.tools.set(key, withNames(tool, renamed));
}

function withNames(tool: Tool, renamed: Map<string, string>): Tool {
  const rename = (call: CallTemplate) => ({ ...call, tool: renamed.get(call.tool) ?? call.tool });
  const inUndo = (undo: Undo): Undo => ({
    ...undo,
    ...(undo.read && { read: rename(undo.read) }),
    ...("inverse" in undo && undo.inverse && { inverse: rename(undo.inverse) }),
  });
  return tool.undo ? { ...tool, undo: tool.undo.map(inUndo) } : tool;
}
