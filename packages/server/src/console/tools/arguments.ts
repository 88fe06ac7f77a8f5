// Between what a person types and the JSON text of a call's arguments.
import { holdsPlaceholder, type SchemaView, type ToolError } from "@toolrail/error-shape";
import { toText } from "../values.tsx";

/** `auto` reads the text by the argument's type, and leaves an empty field out. `text` never reads it as JSON. */
export type Typed = { text: string; mode: "auto" | "text" | "empty" | "null" };

export const BLANK: Typed = { text: "", mode: "auto" };

export const isStructured = ({ types, keys }: SchemaView) =>
  types.includes("object") || types.includes("array") || keys().length > 0;

export const isOnlyText = ({ types }: SchemaView) =>
  types.includes("string") && types.every((type) => type === "string" || type === "null");

export const takesText = ({ types }: SchemaView) => types.length === 0 || types.includes("string");

/** The arguments as JSON text, and an error for each field whose JSON is broken. Only the fields in `names` count. */
export function toArguments(typed: Map<string, Typed>, root: SchemaView, names: string[]) {
  const members: string[] = [];
  const errors = new Map<string, string>();
  for (const name of names) {
    try {
      const json = toJson(typed.get(name) ?? BLANK, root.child(name));
      if (json !== undefined) members.push(`${JSON.stringify(name)}:${json}`);
    } catch (error) {
      errors.set(name, `${name} is not valid JSON: ${(error as Error).message}`);
    }
  }
  return { args: `{${members.sort().join(",")}}`, errors };
}

/** Valid JSON goes on as it was typed, so that a long integer keeps its digits. */
function toJson({ text, mode }: Typed, view: SchemaView): string | undefined {
  if (mode === "null") return "null";
  if (mode === "empty") return '""';
  if (text === "") return undefined;
  const option = view.options?.find((each) => toText(each) === text);
  if (option !== undefined) return JSON.stringify(option);
  if (mode === "text" || isOnlyText(view)) return JSON.stringify(text);

  const mustBeJson = /^\s*[[{]/.test(text) || (isStructured(view) && !takesText(view));
  try {
    const type = typeof JSON.parse(text);
    const isAllowed = view.types.some((each) => each.replace("integer", "number") === type);
    return mustBeJson || isAllowed || !view.types.includes("string") ? text : JSON.stringify(text);
  } catch (error) {
    if (mustBeJson) throw error;
    // If text is wrong here, the server says what it expects.
    return JSON.stringify(text);
  }
}

/** The server's messages, by the argument that each is about. A message begins with the path of its argument. */
export function errorsByArgument({ code, path, message, other_faults }: ToolError, names: string[]) {
  const errors = new Map<string, string>();
  if (code !== "INVALID_ARGUMENT") return errors;
  const others = Array.isArray(other_faults) ? other_faults.map(String) : [];
  const longestFirst = names.toSorted((a, b) => b.length - a.length);
  for (const [index, text] of [message, ...others].entries()) {
    const start = `${(index === 0 && path) || text} `;
    const name = longestFirst.find((each) => start.startsWith(each) && ".[: ".includes(start.charAt(each.length)));
    if (name) errors.set(name, [errors.get(name), text].filter(Boolean).join("\n"));
  }
  return errors;
}

/** The corrected values of the arguments in error. One that would lose anything typed is left out. */
export function corrections(error: ToolError, args: string, root: SchemaView): Map<string, string> {
  const sent: Record<string, unknown> = JSON.parse(args);
  const wrong = errorsByArgument(error, Object.keys(sent));
  const kept = Object.entries(error.corrected_example ?? {}).filter(([name, value]) => {
    const isWhole = !holdsPlaceholder(value) && countValues(value) >= countValues(sent[name]);
    return wrong.has(name) && isWhole && (typeof value !== "string" || !isStructured(root.child(name)));
  });
  return new Map(kept.map(([name, value]) => [name, toText(value)]));
}

function countValues(value: unknown): number {
  if (typeof value !== "object" || value === null) return 1;
  return Object.values(value).reduce<number>((sum, each) => sum + countValues(each), 0);
}
