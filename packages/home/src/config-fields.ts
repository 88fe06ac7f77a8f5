import { oneOrMany, strictMapping } from "@toolrail/schema-core";
import * as v from "valibot";
import { letter } from "./grading/format.ts";

export const pattern = v.pipe(
  v.string(),
  v.regex(/^[\w*-]+$/, "must be a tool's name or a namespace, with * for any characters"),
  // It would be taken for a namespace, and so restrict nothing.
  v.check((text) => !/^(read|destructive)$/i.test(text), "must name tools, not an effect"),
);
// With nothing after it, `allow:` could mean everything or nothing.
export const patterns = v.optional(
  v.nonNullable(oneOrMany(pattern), "is empty; list tools or namespaces, or remove the key"),
);

export const policyFormat = strictMapping({
  read_only: v.optional(v.boolean()),
  allow: patterns,
  deny: patterns,
  confirm: patterns,
  no_confirm: patterns,
  min_grade: v.optional(letter),
  allow_ungraded: patterns,
});

// Upper case only, since some keys would otherwise pass for a name, and be shown as one.
export const variableName = v.pipe(
  v.string(),
  v.regex(/^[A-Z_][A-Z0-9_]*$/, "must be the name of a variable, such as MY_API_KEY, and not its value"),
);
