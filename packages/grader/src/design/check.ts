import type { Tool } from "@toolrail/schema-core";
import type { Finding } from "@toolrail/schema-core/catalog";
import { knownTools } from "../parts.ts";
import type { GradeOptions } from "../types.ts";
import { checkBounds, checkInverse } from "./behaviour.ts";
import { checkDescription } from "./description.ts";
import { checkInstructions } from "./instructions.ts";
import { checkCredentialArguments, checkCredentialInUrl, checkParameters } from "./parameters.ts";
import { checkFindable, duplicatesAmong } from "./rivals.ts";

const CHECKS = [
  checkInstructions,
  checkCredentialArguments,
  checkCredentialInUrl,
  checkDescription,
  checkParameters,
  checkBounds,
  checkInverse,
];

/** What is wrong with each tool's design, by its name. It calls no tool. */
export async function checkDesign(
  tools: readonly Tool[],
  options: Pick<GradeOptions, "neighbours" | "inner" | "search" | "onProgress"> = {},
): Promise<Map<string, Finding[]>> {
  const { neighbours = tools, search, onProgress } = options;
  const known = knownTools(tools, options);
  const checks = [...CHECKS, duplicatesAmong(neighbours)];
  const byName = new Map<string, Finding[]>();
  for (const tool of tools) {
    const unfindable = search ? await checkFindable(tool, search) : [];
    byName.set(tool.name, [...checks.flatMap((check) => check(tool, known)), ...unfindable]);
    onProgress?.({ stage: "design", done: byName.size, total: tools.length });
  }
  return byName;
}
