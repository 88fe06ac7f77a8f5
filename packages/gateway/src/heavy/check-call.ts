import { checkArguments } from "@toolrail/schema-core";
import { isReference } from "@toolrail/schema-core/calls";

/** The input of `checkArguments` as plain data, which can be copied to a thread. */
export type CheckedCall = [
  tool: Parameters<typeof checkArguments>[0],
  args: unknown,
  options?: { allowReferences: boolean },
];

export const checkCall = ([tool, args, options]: CheckedCall) =>
  checkArguments(tool, args, options?.allowReferences ? isReference : undefined);
