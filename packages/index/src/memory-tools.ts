import type { Problem } from "@toolrail/schema-core";
import type { Among, Catalog } from "@toolrail/schema-core/catalog";
import { compareNames } from "@toolrail/search";

/**
 * Adds the tools in `memory` to those of `files`, whose search must already rank both. If both have a namespace, the
 * one in memory is used, and the file is reported as a problem.
 */
export function withMemoryTools(files: Catalog, memory: Catalog): Catalog {
  const inMemory = Promise.all([memory.namespaces(), memory.names()]).then(([namespaces, names]) => {
    const [taken, own] = [new Set(namespaces.map(({ name }) => name)), new Set(names)];
    const isFree = (name: string) => !taken.has(name.split("_")[0] ?? "");
    return { namespaces, own, isFree };
  });
  const narrow = <Options extends Among>(options: Options, accept: (name: string) => boolean): Options => ({
    ...options,
    accept: (name: string) => accept(name) && (options.accept?.(name) ?? true),
  });

  return {
    lookup: async (name, options) => ((await inMemory).isFree(name) ? files : memory).lookup(name, options),
    async search(query, options) {
      const { own, isFree } = await inMemory;
      return files.search(
        query,
        narrow(options, (name) => isFree(name) || own.has(name)),
      );
    },
    async list(options) {
      const fromFiles = await files.list(narrow(options, (await inMemory).isFree));
      return [...fromFiles, ...(await memory.list(options))].sort(compareNames).slice(0, options.limit);
    },
    async names(namespace) {
      const fromFiles = (await files.names(namespace)).filter((await inMemory).isFree);
      return [...fromFiles, ...(await memory.names(namespace))].sort();
    },
    async namespaces() {
      const { namespaces, isFree } = await inMemory;
      return [...(await files.namespaces()).filter(({ name }) => isFree(name)), ...namespaces].sort(compareNames);
    },
    async problems() {
      const { isFree } = await inMemory;
      const unused = (await files.namespaces())
        .filter(({ name }) => !isFree(name))
        .map(({ name, file }): Problem => {
          return {
            severity: "error",
            file,
            message: `is not used: this program's own tools have the namespace ${name} too`,
          };
        });
      return [...(await files.problems()), ...(await memory.problems()), ...unused];
    },
  };
}
