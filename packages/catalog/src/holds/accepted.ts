import { existsSync } from "node:fs";
import { isRecord, ToolrailError } from "@toolrail/error-shape";
import { checkFormat, keyword, type Loaded, mapping, readDocument, strictMapping } from "@toolrail/schema-core";
import { writeWhole } from "@toolrail/schema-core/files";
import * as v from "valibot";
import { acceptedFilePath } from "../files.ts";
import { type Accepted, EFFECTS, holdBack, type SourceChange, type Text, versionsToKeep } from "./rules.ts";

const VERSION = 1;

/** How the warning about a copy's held changes begins. */
export const HELD_WARNING = "has changes to";

/** How that warning ends. */
export const heldAdvice = (namespace: string) => `; toolrail accept ${namespace} shows them`;

const version = strictMapping({
  effect: keyword(EFFECTS),
  route: v.optional(v.string()),
  text: v.optional(v.custom<Text>(isRecord)),
});
const format = strictMapping({ version: v.literal(VERSION), tools: mapping(v.nullable(version)) });

/** The accepted versions that are kept beside a stored copy. Throws if they cannot be read, since they restrict it. */
export async function readAccepted(copy: string): Promise<Accepted> {
  const file = acceptedFilePath(copy);
  if (!existsSync(file)) return new Map();
  const document = await readDocument(file);
  if (isRecord(document.value) && Number(document.value.version) > VERSION) {
    throw new ToolrailError("DATA_TOO_NEW", `${file} was written by a later release`, "Upgrade Toolrail.");
  }
  return new Map(Object.entries((await checkFormat(format, document)).tools));
}

export async function recordAccepted(copy: string, entries: Accepted): Promise<void> {
  if (entries.size === 0) return;
  const tools = Object.fromEntries([...(await readAccepted(copy)), ...entries]);
  writeWhole(acceptedFilePath(copy), JSON.stringify({ version: VERSION, tools }));
}

/** Replaces a stored copy. The holds are recorded first, so that no reader gets the new copy without them. */
export async function replaceCopy(
  copy: string,
  text: string,
  { before, ...change }: Omit<SourceChange, "before"> & Partial<SourceChange>,
): Promise<void> {
  if (before) await recordAccepted(copy, versionsToKeep({ before, ...change }, await readAccepted(copy)));
  writeWhole(copy, text);
}

/** Removes the changes that wait for a person from the tools of a stored copy. */
export async function withHolds(loaded: Loaded, copy: string, namespace: string): Promise<Loaded> {
  const accepted = await readAccepted(copy);
  if (accepted.size === 0) return loaded;
  const { tools, held } = holdBack(loaded.tools, accepted);
  const count = held.length === 1 ? "1 tool" : `${held.length} tools`;
  const message = `${HELD_WARNING} ${count} that wait for a person${heldAdvice(namespace)}`;
  return {
    ...loaded,
    tools,
    files: [...loaded.files, acceptedFilePath(copy)],
    problems: held.length > 0 ? [...loaded.problems, { severity: "warning", file: copy, message }] : loaded.problems,
  };
}
