import type { Path } from "@toolrail/error-shape";
import { toPlainJson } from "../json.ts";
import { MASK } from "../mask.ts";
import { EACH_ITEM, parseReference, referencesIn } from "../references.ts";
import type { Args, Tool } from "../tool.ts";

/** A call's arguments together with its tool's pinned ones. A value that comes from a variable is masked. */
export function withPins({ concealed }: Tool, args: Args): Args {
  const pins = Object.entries(concealed?.pins ?? {}).map(([name, pin]) => [name, "env" in pin ? MASK : pin.value]);
  return toPlainJson({ ...Object.fromEntries(pins), ...args });
}

/** The paths that a template's references read under one root, such as `$result`. Of `a[].b`, that is `a`. */
export function referencedPaths(template: unknown, root: string): Path[] {
  return referencesIn(template).flatMap((reference) => {
    const parsed = parseReference(reference);
    if (parsed?.root !== root) return [];
    const each = parsed.path.indexOf(EACH_ITEM);
    return [each < 0 ? parsed.path : parsed.path.slice(0, each)];
  });
}

/** Whether a template takes a value from every item of a list. */
export function readsEachItem(template: unknown): boolean {
  return referencesIn(template).some((reference) => parseReference(reference)?.path.includes(EACH_ITEM));
}
