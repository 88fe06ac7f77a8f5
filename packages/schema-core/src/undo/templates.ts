import type { Path } from "@toolrail/error-shape";
import { toPlainJson } from "../json.ts";
import { MASK } from "../mask.ts";
import { parseReference, referencesIn } from "../references.ts";
import type { Args, Tool } from "../tool.ts";

/** A call's arguments together with its tool's pinned ones. A value that comes from a variable is masked. */
export function withPins({ concealed }: Tool, args: Args): Args {
  const pins = Object.entries(concealed?.pins ?? {}).map(([name, pin]) => [name, "env" in pin ? MASK : pin.value]);
  return toPlainJson({ ...Object.fromEntries(pins), ...args });
}

/** The paths that a template's references read under one root, such as `$result`. */
export function referencedPaths(template: unknown, root: string): Path[] {
  return referencesIn(template).flatMap((reference) => {
    const parsed = parseReference(reference);
    return parsed?.root === root ? [parsed.path] : [];
  });
}
