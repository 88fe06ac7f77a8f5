import { existsSync } from "node:fs";
import { parse } from "node:path";
import { ToolrailError } from "@toolrail/error-shape";
import type { CatalogFile } from "@toolrail/index";
import type { CatalogContext } from "./context.ts";
import { acceptedFilePath, copyPath, isInCatalog, realPath, schemaFilePath } from "./files.ts";

/**
 * Finds the files that leave the catalog with `owner`: itself, its stored copy, and what only it needs. If left behind,
 * a wrapped document would give tools without the owner's settings, and a part of one would be a broken file.
 */
export async function findOwnedFiles(
  { index, paths }: CatalogContext,
  namespace: string,
  owner: string,
): Promise<string[]> {
  const all = await index.files();
  const { wraps, needs = [] } = all.find(({ file }) => file === owner) ?? {};
  const others = all.filter(({ file }) => file !== owner);
  const stillNeeded = new Set(others.flatMap((other) => other.needs));
  const needed = new Set(needs);
  const loose = others.filter(({ file, namespace }) => needed.has(file) && !namespace).map(({ file }) => file);

  const document = loose.filter((file) => file === wraps && !others.some((other) => other.wraps === file));
  const isDocumentLeaving = wraps === undefined || document.length > 0;
  const parts = isDocumentLeaving ? loose.filter((file) => file !== wraps && isInCatalog(paths, file)) : [];
  const unshared = [...parts, ...copyPaths(paths, namespace)].filter((file) => !stillNeeded.has(file));
  return [owner, ...document, ...unshared].filter(existsSync);
}

function copyPaths(paths: CatalogContext["paths"], namespace: string): string[] {
  const copy = copyPath(paths, namespace);
  return [copy, acceptedFilePath(copy)];
}

/** The files that adding `namespace` would replace. */
export async function findOccupants(context: CatalogContext, namespace: string): Promise<string[]> {
  const owner = (await context.index.namespaces()).find(({ name }) => name === namespace)?.file;
  const owners = [...(owner ? [owner] : []), schemaFilePath(context.paths, namespace)];
  const files = await Promise.all(owners.map((file) => findOwnedFiles(context, namespace, file)));
  return [...new Set([...files.flat(), ...copyPaths(context.paths, namespace)])].filter(existsSync);
}

/** Finds the files that a new namespace replaces, except those that it `needs`. Throws if there are any, unless forced. */
export async function findFilesToReplace(
  context: CatalogContext,
  namespace: string,
  needs: string[],
  { force }: { force?: boolean },
): Promise<string[]> {
  const files = await findOccupants(context, namespace);
  const needed = new Set(needs.map(realPath));
  if (files.length === 0 || force) return files.filter((file) => !needed.has(realPath(file)));
  throw new ToolrailError(
    "ALREADY_EXISTS",
    `The namespace ${namespace} is taken by ${files[0]}`,
    `Choose another with --namespace, update it with toolrail refresh ${namespace}, or replace it with --force.`,
  );
}

/** The files that give no namespace and serve no other file. */
export function brokenFiles(files: CatalogFile[]): string[] {
  const needed = new Set(files.flatMap(({ needs }) => needs));
  return files.filter(({ file, namespace }) => !namespace && !needed.has(file)).map(({ file }) => file);
}

/** Finds the broken file that is named after a namespace, if no file provides that namespace. */
export async function findBrokenFile({ index }: CatalogContext, namespace: string): Promise<string | undefined> {
  if ((await index.namespaces()).some(({ name }) => name === namespace)) return undefined;
  return brokenFiles(await index.files()).find((file) => parse(file).name === namespace);
}
