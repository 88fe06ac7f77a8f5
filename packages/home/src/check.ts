import { type Checked, check } from "@toolrail/catalog";
import type { Result } from "@toolrail/gateway";
import type { Problem } from "@toolrail/schema-core";
import type { Parts } from "./parts.ts";
import { absentFolders, configWarnings } from "./settings/config.ts";
import { findUnmatchedPatterns } from "./unmatched-patterns.ts";

/** Checks a path, or else the whole catalog together with config.yaml. */
export async function checkHome(parts: Parts, path?: string): Promise<Result<Checked>> {
  if (path !== undefined) return check(parts, path);
  const { config, paths } = parts;
  const unmatched = (await findUnmatchedPatterns(parts)).map(
    (message): Problem => ({ severity: "warning", file: paths.config, message }),
  );
  return check(parts, undefined, [...absentFolders(await config()), ...(await configWarnings(paths)), ...unmatched]);
}
