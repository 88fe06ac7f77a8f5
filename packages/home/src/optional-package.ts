import { createRequire } from "node:module";
import { pathToFileURL } from "node:url";
import { ToolrailError } from "@toolrail/error-shape";
import type { HomePaths } from "./paths.ts";

/**
 * Loads a package by name, from the home or from beside Toolrail, so that nothing depends on it or bundles it. If it is
 * absent, the error opens with `reason`.
 */
export function importOptional<Module>(name: string, paths: HomePaths, reason: string): Promise<Module> {
  for (const from of [paths.config, import.meta.url]) {
    try {
      return import(pathToFileURL(createRequire(from).resolve(name)).href);
    } catch (error) {
      if ((error as NodeJS.ErrnoException).code !== "MODULE_NOT_FOUND") throw error;
    }
  }
  const nextStep = `It is not on npm yet. Build the tarballs with npm run pack in a clone, then give npm install --prefix ${paths.root} those of the package and its dependencies.`;
  throw new ToolrailError("NOT_INSTALLED", `${reason}, and ${name} is absent`, nextStep);
}
