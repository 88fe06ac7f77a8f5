import { checkFormat } from "../files/check-format.ts";
import type { Document } from "../files/document.ts";
import { EntryError } from "./entry-error.ts";
import type { UsedStep } from "./task-steps.ts";
import { type DeclaredTask, declaredScript } from "./tool-formats.ts";
import type { Toolset } from "./toolset.ts";

/** Reads an entry with a `script` as a task that has one step for each tool that it uses. Throws `EntryError`. */
export async function readScript(
  set: Toolset,
  document: Document,
  part: Parameters<typeof checkFormat>[2],
  isTaskId: (id: string) => boolean,
): Promise<{ entry: DeclaredTask; used: UsedStep[]; script: string }> {
  const { script, uses, ...rest } = await checkFormat(declaredScript, document, part);
  const used = uses.map((id, index) => {
    if (isTaskId(id)) throw new EntryError(["uses", index], "is a task or a script; name the tools that it calls");
    const tool = set.find(id, ["uses", index]);
    return { tool, step: { tool: tool.name, args: {} } };
  });
  // A script that fails is not rolled back, so its writes need no inverses.
  return { entry: { ...rest, steps: [], allow_irreversible: true }, used, script };
}
