import { isRecord, type Path } from "@toolrail/error-shape";
import { type Json, recordOf, textOf } from "../values.ts";
import type { ApiDocument } from "./references.ts";

const METHODS = new Set(["get", "put", "post", "delete", "options", "head", "patch", "trace", "query"]);

/** Roughly the memory that the smallest tool takes. */
const OPERATION_BYTES = 1024;

/** What HTTP allows as a method or a header's name. */
export const HTTP_TOKEN = /^[!#$%&'*+.^_`|~0-9A-Za-z-]+$/;

export type Operation = {
  id: string;
  /** Upper case. */
  method: string;
  /** The path as the document writes it. */
  key: string;
  /** Its location in the document. */
  at: Path;
  own: Json;
  pathItem: Json;
};

/** An error, and its location in the document. */
export type OperationError = { at: Path; message: string };

/** Lists a document's operations in order, with an error for each entry that could not be read. */
export function listOperations(api: ApiDocument): { operations: Operation[]; errors: OperationError[] } {
  const operations: Operation[] = [];
  const errors: OperationError[] = [];
  const read = (at: Path, value: unknown): Json | undefined => {
    try {
      const found = api.follow(value ?? {});
      if (isRecord(found)) return found;
      throw new Error("it must be a mapping");
    } catch (error) {
      errors.push({ at, message: `${at.join(".")} was skipped: ${(error as Error).message}` });
      return undefined;
    }
  };
  // Azure keeps the paths that differ only by their query under a key of its own.
  for (const section of ["paths", "x-ms-paths"]) {
    for (const [key, item] of Object.entries(read([section], api.root[section]) ?? {})) {
      const pathItem = key.startsWith("x-") ? undefined : read([section, key], item);
      if (!pathItem) continue;
      for (const { method, steps, value } of methodsOf(pathItem)) {
        const at = [section, key, ...steps];
        const own = read(at, value);
        // Shared servers and security are processed again for each operation, so they count each time.
        const inherited = [own?.servers, pathItem.servers, own?.security ?? api.root.security];
        api.spend(OPERATION_BYTES + 8 * api.sizeOf(inherited));
        if (own)
          operations.push({ id: textOf(own.operationId) || deriveId(method, key), method, key, at, own, pathItem });
      }
    }
  }
  return { operations, errors };
}

function methodsOf(pathItem: Json): { method: string; steps: string[]; value: unknown }[] {
  const usual = Object.entries(pathItem).filter(([name]) => METHODS.has(name.toLowerCase()));
  const additional = Object.entries(recordOf(pathItem.additionalOperations));
  return [
    ...usual.map(([name, value]) => ({ method: name.toUpperCase(), steps: [name], value })),
    ...additional.map(([name, value]) => ({
      method: name.toUpperCase(),
      steps: ["additionalOperations", name],
      value,
    })),
  ];
}

/** `GET /pets/{id}/toys` is `getPetsByIdToys`. */
function deriveId(method: string, key: string): string {
  const words = key.replaceAll("{", " by ").match(/[A-Za-z0-9]+/g) ?? ["root"];
  return method.toLowerCase() + words.map((word) => word.charAt(0).toUpperCase() + word.slice(1)).join("");
}

/** A parameter as OpenAPI 3 has it. `in` is lower case; `spec` is shared by all the operations that refer to it. */
export type Parameter = { name: string; in: string; required: boolean; spec: Json };
