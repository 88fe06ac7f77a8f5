import type { Finding } from "@toolrail/schema-core/catalog";

/** For each finding: how much it takes off a score of 5, and how to fix it. */
const RULES = {
  MISSING_DESCRIPTION: {
    cost: 2,
    fix: "Write one sentence that says what the tool gives or does, and when to use it.",
  },
  VAGUE_DESCRIPTION: {
    cost: 1,
    fix: "Name the thing that it gives or changes, and what sets it apart from the tools next to it.",
  },
  UNDOCUMENTED_PARAMETER: { cost: 0.75, fix: "Describe each one: what it means, its form, and where to get a value." },
  TOO_MANY_PARAMETERS: { cost: 0.5, fix: "Hide or pin those that a model never needs, or split the tool by task." },
  CREDENTIAL_ARGUMENT: {
    cost: 2,
    fix: "Remove the parameter, and name the credential's variable under auth, so that the model never holds it.",
  },
  CREDENTIAL_IN_URL: {
    cost: 0.5,
    fix: "Send it in a header, from a variable named under auth: servers and proxies log URLs.",
  },
  UNBOUNDED_REPLY: { cost: 0.5, fix: "Give it a limit or a page parameter, with a default." },
  DUPLICATE_TOOL: { cost: 0.5, fix: "Exclude all but one, or say in each description when to prefer it." },
  UNFINDABLE: { cost: 0.5, fix: "Put the words that set it apart from those tools in its description." },
  NO_INVERSE: { cost: 0.5, fix: "Declare undo for it, or set effect: destructive so that a person confirms it." },
  INSTRUCTS_MODEL: {
    cost: 3,
    fix: "Remove that text, so that it only describes the tool. If you did not write it, distrust its source.",
  },
  OUTPUT_MISMATCH: { cost: 0.5, fix: "Correct the declared output, or the API, so that the two agree." },
};

type RuleCode = keyof typeof RULES;

export function finding(code: RuleCode, message: string, source: Finding["source"] = "design"): Finding {
  return { code, source, message, fix: RULES[code].fix };
}

export function costOf(code: string): number {
  return Object.hasOwn(RULES, code) ? RULES[code as RuleCode].cost : 0;
}
