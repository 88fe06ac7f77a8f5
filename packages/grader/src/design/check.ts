import type { Tool } from "@toolrail/schema-core";
import type { Finding } from "@toolrail/schema-core/catalog";
import { knownTools } from "../known-tools.ts";
import type { GradeOptions } from "../types.ts";
import { checkBounds, checkInverse } from "./behaviour.ts";
import { checkDescription } from "./description.ts";
import { checkFindable, createDuplicateCheck } from "./duplicates.ts";
import { checkInstructions } from "./instructions.ts";
import { checkCredentialArguments, checkCredentialInUrl, checkParameters } from "./parameters.ts";

const CHECKS = [
  checkInstructions,
  checkCredentialArguments,
  checkCredentialInUrl,
  checkDescription,
  checkParameters,
  checkBounds,
  checkInverse,
];

/**
 * Runs the design checks, and gives the findings by tool name. It calls no tool.
 *
 * @example
 * const findings = await checkDesign(tools);
 * console.log(findings.get("shop_listOrders"));
 */
export async function checkDesign(
  tools: readonly Tool[],
  options: Pick<GradeOptions, "neighbours" | "inner" | "search" | "onProgress"> = {},
): Promise<Map<string, Finding[]>> {
  const { neighbours = tools, search, onProgress } = options;
  const known = knownTools(tools, options);
  const checks = [...CHECKS, createDuplicateCheck(neighbours)];
  const byName = new Map<string, Finding[]>();
  for (const tool of tools) {
    const unfindable = search ? await checkFindable(tool, search) : [];
    byName.set(tool.name, [...checks.flatMap((check) => check(tool, known)), ...unfindable]);
    onProgress?.({ stage: "design", done: byName.size, total: tools.length });
  }
  return byName;
}
