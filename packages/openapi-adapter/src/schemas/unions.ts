import { type Json, listOf } from "../values.ts";
import { branchesOf, type Flat } from "./flatten.ts";

type Flatten = (raw: unknown) => Flat;

/**
 * Whether `oneOf` can be kept. Documents mostly write it for branches that overlap, where "exactly one" would refuse
 * calls that the server takes. It stays where each branch requires a field that no other does.
 */
export function isExclusive(schema: Json, flatten: Flatten): boolean {
  if (schema.discriminator !== undefined || schema.nullable === true || schema.anyOf) return false;
  const lists = listOf(schema.oneOf).map((branch) => {
    const { required, properties } = flatten(branch).schema;
    // A field that is read-only is not required of a caller.
    return listOf(required).filter(
      (name) => flatten((properties as Json | undefined)?.[String(name)]).schema.readOnly !== true,
    );
  });
  const requiredCounts = new Map<unknown, number>();
  for (const name of lists.flat()) requiredCounts.set(name, (requiredCounts.get(name) ?? 0) + 1);
  return lists.every((list) => list.some((name) => requiredCounts.get(name) === 1));
}

/**
 * Whether a schema is among its own branches, as a child is that inherits its parent's list of children.
 * Checking a value against such a union would never end.
 */
export function isOwnBranch(raw: unknown, flatten: Flatten): boolean {
  const self = flatten(raw).source?.raw ?? raw;
  const reached = new Set(branchesOf(flatten(raw).schema));
  const isSelf = (branch: unknown) => (flatten(branch).source?.raw ?? branch) === self;
  if ([...reached].some(isSelf)) return true;
  for (const branch of reached) {
    if (isSelf(branch)) return true;
    for (const inner of branchesOf(flatten(branch).schema)) reached.add(inner);
  }
  return false;
}
