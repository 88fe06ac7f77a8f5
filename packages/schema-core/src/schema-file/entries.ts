import { nearest } from "@toolrail/error-shape";
import { checkFormat } from "../files/check-format.ts";
import type { Document } from "../files/document.ts";
import type { Loaded } from "../interfaces.ts";
import { MAX_NAME_LENGTH } from "../names.ts";
import { pinnedVariables } from "../pins.ts";
import { withRelated } from "../related.ts";
import { isTask } from "../steps-binding.ts";
import type { Tool } from "../tool.ts";
import type { CallTemplate, Undo } from "../undo.ts";
import { curate, rewordParams } from "./curate.ts";
import { declaredToTool } from "./declared-tool.ts";
import { undoMaker } from "./declared-undo.ts";
import { didYouMean, EntryError } from "./entry-error.ts";
import { withFileParts } from "./file-parts.ts";
import { filterTools } from "./filters.ts";
import type { Service } from "./format.ts";
import { overrideRequest } from "./override.ts";
import { isPattern, isTaskEntry, mergeEntries, readPatterns } from "./patterns.ts";
import { addTasks } from "./tasks.ts";
import { type Curation, curatedTool, declaredTool, type Entry } from "./tool-formats.ts";
import { createToolset, idOf, type Toolset } from "./toolset.ts";

/** The tools that a file's entries declare, with the imported ones as the file curates them. */
export async function applyEntries(
  document: Document,
  service: Service,
  entries: Record<string, unknown>,
  imported: Tool[] | undefined,
): Promise<Pick<Loaded, "tools" | "excluded" | "problems">> {
  const { namespace, idempotency, fails_when, sensitive } = service;
  const inheriting = (tool: Tool): Tool => ({
    ...tool,
    ...(idempotency && { idempotency }),
    ...(fails_when !== undefined && { fails_when }),
  });
  const ids = Object.keys(entries).filter((key) => !isPattern(key, entries[key]));
  const set = createToolset(document, namespace, ids, imported?.map(inheriting) ?? []);

  async function readEntry(id: string): Promise<[Tool, Entry]> {
    const part = { path: ["tools", id], value: entries[id] };
    const name = set.nameOf(id);
    const original = set.tools.get(name);
    if (original) return [original, Object.hasOwn(entries, id) ? await checkFormat(curatedTool, document, part) : {}];
    if (imported && !(service.base_url && Object.hasOwn(part.value ?? {}, "path"))) {
      const meant = nearest(name, set.tools.keys());
      throw new EntryError([], `is not an operation of the document${didYouMean(meant && idOf(meant))}`);
    }
    const entry = await checkFormat(declaredTool, document, part);
    const { method, path, content_type, params, required, ...curation } = entry;
    return [inheriting(declaredToTool(name, entry, service)), curation];
  }

  const curations = new Map<string, Curation>();
  const tasks = new Map(Object.entries(entries).filter(([, entry]) => isTaskEntry(entry)));
  const callIds = ids.filter((id) => !tasks.has(id));
  const names = [...new Set([...set.tools.keys(), ...callIds.map(set.nameOf)])];
  const { patterns, problems: patternProblems } = await readPatterns(document, entries, names);
  const withEntry = new Set(ids.map(set.nameOf));
  const patternsFor = (name: string) => patterns.filter((pattern) => pattern.names.has(name));
  const onlyMatched = names.filter((name) => !withEntry.has(name) && patternsFor(name).length > 0);
  for (const id of [...callIds, ...onlyMatched.map(idOf)]) {
    const matched = patternsFor(set.nameOf(id));
    const make = async () => {
      const [original, own] = await readEntry(id);
      const merged = mergeEntries([...matched.map(({ entry = {} }) => entry), own]);
      const tool = curate(withFileParts(rewordParams(overrideRequest(original, merged), merged.params)), merged);
      curations.set(id, merged);
      return tool;
    };
    const keyFor = (field: unknown) =>
      [...matched.map(({ key }) => key), id].findLast((key) => Object.hasOwn(entries[key] ?? {}, String(field))) ?? id;
    await set.settle(id, make, keyFor);
    if (matched.some(({ entry }) => !entry)) set.tools.delete(set.nameOf(id));
  }
  await applyRenames(set, curations);
  const makeUndo = undoMaker(set, tasks);
  for (const [id, { undo }] of curations) {
    const tool = set.tools.get(set.nameOf(id));
    if (tool && undo) await set.settle(id, () => ({ ...tool, undo: [makeUndo(undo)] }));
  }
  await addTasks(set, document, namespace, tasks);

  const tools = [...set.tools.values()].map((tool) => (sensitive === undefined ? tool : { sensitive, ...tool }));
  const { problems, ...filtered } = await filterTools(document, service, withRelated(withMasks(tools)));
  return { ...filtered, problems: [...patternProblems, ...set.problems, ...problems] };
}

function withMasks(tools: Tool[]): Tool[] {
  const inSteps = tools
    .filter(isTask)
    .flatMap(({ binding }) => binding.steps.flatMap(({ pins = {} }) => Object.values(pins)));
  const masked = [
    ...new Set([...tools.flatMap(pinnedVariables), ...inSteps.flatMap((pin) => ("env" in pin ? pin.env : []))]),
  ];
  return masked.length > 0 ? tools.map((tool) => ({ ...tool, masked })) : tools;
}

/** Gives tools the names that their entries ask for, in the inverses that name them too. */
async function applyRenames(set: Toolset, curations: Map<string, Curation>): Promise<void> {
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
