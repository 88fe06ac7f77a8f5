import { type PatternList, patternProblem } from "@toolrail/gateway";
import { oneOrMany, strictMapping } from "@toolrail/schema-core";
import { conditionProblem } from "@toolrail/schema-core/calls";
import * as v from "valibot";
import { letter } from "./grading-format.ts";

/** A pattern, as one of a policy's lists would take it. */
export function pattern(list: PatternList) {
  const isSound = v.check(
    (text: string) => !patternProblem(text, list),
    ({ input }) => patternProblem(input, list) ?? "",
  );
  return v.pipe(v.string(), isSound);
}

export function patterns(list: PatternList) {
  // With nothing after it, `allow:` could mean everything or nothing.
  return v.optional(v.nonNullable(oneOrMany(pattern(list)), "is empty; list tools or namespaces, or remove the key"));
}

const WHOLE = "must be a whole number above 0";

export const wholeNumber = v.pipe(v.number(WHOLE), v.integer(WHOLE), v.minValue(1, WHOLE));

export const positiveNumber = v.pipe(v.number(), v.finite("must be a finite number"), v.gtValue(0, "must be above 0"));

const rule = strictMapping({
  tool: pattern("allow"),
  when: v.pipe(
    v.string(),
    v.check(
      (text) => !conditionProblem(text),
      ({ input }) => conditionProblem(input) ?? "",
    ),
  ),
  action: v.picklist(["confirm", "deny"], "must be confirm or deny"),
});

export const policyFormat = strictMapping({
  read_only: v.optional(v.boolean()),
  allow: patterns("allow"),
  deny: patterns("deny"),
  confirm: patterns("confirm"),
  no_confirm: patterns("no_confirm"),
  allow_unchecked: patterns("allow_unchecked"),
  min_grade: v.optional(letter),
  allow_ungraded: patterns("allow_ungraded"),
  rules: v.optional(v.array(rule, "must be a list of rules")),
  writes_per_hour: v.optional(wholeNumber),
  untrusted: patterns("untrusted"),
  untrusted_hours: v.optional(positiveNumber),
});

// Upper case only, since some keys would otherwise pass for a name, and be shown as one.
export const variableName = v.pipe(
  v.string(),
  v.regex(/^[A-Z_][A-Z0-9_]*$/, "must be the name of a variable, such as MY_API_KEY, and not its value"),
);
