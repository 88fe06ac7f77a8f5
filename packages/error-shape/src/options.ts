import { isRecord } from "./schema-view.ts";
import { ToolrailError } from "./thrown.ts";
import { suggestion, unknownName } from "./unknown-field.ts";

const KINDS = {
  string: ["a string", (value) => typeof value === "string"],
  boolean: ["true or false", (value) => typeof value === "boolean"],
  number: ["a number, 0 or more", (value) => typeof value === "number" && value >= 0],
  function: ["a function", (value) => typeof value === "function"],
  object: ["an object", (value) => isRecord(value) && !(value instanceof Promise)],
  list: ["a list", Array.isArray],
  strings: ["a list of strings", (value) => Array.isArray(value) && value.every((item) => typeof item === "string")],
  any: ["anything", () => true],
} satisfies Record<string, [expected: string, test: (value: unknown) => boolean]>;

/** What an option may be: a kind of value, an object with options of its own, or whatever a function does not throw on. */
export type OptionRule =
  keyof typeof KINDS | { readonly [name: string]: OptionRule } | ((value: unknown, path: string) => void);

/** A rule for every option of a type, so that one cannot be added to the type alone. */
export type OptionRules<Options> = { readonly [Name in keyof Options]-?: OptionRule };

/**
 * Throws `INVALID_CONFIG` for an option that has no rule or breaks it. Plain JavaScript checks neither, and a restriction
 * that is misspelt or misplaced would restrict nothing. An option that is `undefined` counts as not given.
 *
 * @example checkOptions(options, { folder: "string", limits: { turns: "number" } }, "options");
 */
export function checkOptions(given: unknown, rule: OptionRule, path: string): void {
  if (given === undefined) return;
  if (typeof rule === "function") {
    rule(given, path);
    return;
  }
  const [expected, test] = KINDS[typeof rule === "string" ? rule : "object"];
  if (!test(given)) throw invalidOption(path, `must be ${expected}`);
  if (typeof rule === "string" || !isRecord(given)) return;

  const known = Object.keys(rule);
  const unknown = unknownName(given, known);
  if (unknown !== undefined)
    throw invalidOption(`${path}.${unknown}`, `is not a known option${suggestion(unknown, known)}`, known);
  for (const name of known) {
    const value = given[name];
    if (value !== undefined) checkOptions(value, rule[name] as OptionRule, `${path}.${name}`);
  }
}

/** The error for an option that cannot be used. `problem` continues a sentence that starts with its path. */
export function invalidOption(path: string, problem: string, known?: string[]): ToolrailError {
  const nextStep = known ? `Fix the program: the options here are ${known.join(", ")}.` : "Fix the program.";
  return new ToolrailError("INVALID_CONFIG", `${path} ${problem}`, nextStep, {
    path,
    ...(known && { valid_options: known }),
  });
}
