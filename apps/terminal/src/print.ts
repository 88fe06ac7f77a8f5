import type { ToolError } from "@toolrail/error-shape";
import { output } from "./output.ts";
import { clean, jsonLine, paint } from "./text.ts";

/** Any command's result. */
export type Printable<Data> =
  | { ok: true; data?: Data; warnings?: string[]; write_id?: string; next?: string; truncated?: { left_out: string } }
  | { ok: false; error: ToolError; data?: Data; warnings?: string[] };

/** Formats a command's data as lines for a person. It must pass untrusted text through `clean` or `paint`. */
export type View<Data> = {
  (data: Data, result: { ok: boolean }): string[];
  /** The lines for an error that carries the command's findings. Without them, its fields are shown as they are. */
  ofError?(error: ToolError): string[] | undefined;
};

let isJsonAsked = false;

export function askForJson(): void {
  isJsonAsked = true;
}

/** Prints a result, for a person on a terminal and as JSON otherwise, and sets the exit status. */
export function print<Data>(result: Printable<Data>, view: View<Data>): void {
  if (!result.ok) process.exitCode = result.error.code === "USAGE" ? 2 : 1;
  const isForPerson = process.stdout.isTTY && !isJsonAsked;
  const lines = isForPerson ? forPerson(result, view) : [jsonLine(result)];
  const id = result.ok ? result.write_id : (result.error.write_id as string | undefined);
  const caution = !result.ok && result.error.safe_to_retry ? "" : "Do not send it again: ";
  const fallback = id && `${caution}toolrail history has it as ${id}. It was:\n${jsonLine(result)}`;
  output(`${lines.join("\n")}\n`, fallback);
}

/** Prints a progress message on standard error, so that it does not mix with the result. */
export function progress(message: string): void {
  process.stderr.write(`${paint("dim", `${message}…`)}\n`);
}

function forPerson<Data>(result: Printable<Data>, view: View<Data>): string[] {
  const warnings = (result.warnings ?? []).map((warning) => paint("yellow", `! ${warning}`));
  if (!result.ok) {
    const own = view.ofError?.(result.error);
    if (own) return [...own, paint("cyan", `→ ${result.error.next_step}`)];
    return [...(result.data === undefined ? [] : view(result.data, result)), ...warnings, ...errorLines(result.error)];
  }
  const { data, truncated, next } = result;
  return [
    ...view(data as Data, result),
    ...warnings,
    ...(truncated ? [paint("yellow", `Left out: ${truncated.left_out}`)] : []),
    ...(next ? [paint("dim", `More: toolrail call --next ${next}`)] : []),
  ];
}

/** The fields of an error that its message already includes. */
const ALREADY_SHOWN = new Set(["path", "expected", "status", "file", "line", "cause", "actions"]);

function errorLines({ code, message, next_step, safe_to_retry, ...details }: ToolError): string[] {
  // The message describes the cause, but only the API's own response says what to change.
  const { upstream } = (details.cause ?? {}) as Partial<ToolError>;
  const detailLines = Object.entries({ ...(upstream !== undefined && { upstream }), ...details }).flatMap(
    ([name, value]) => {
      if (ALREADY_SHOWN.has(name)) return [];
      if (name === "catalog_errors") return (value as string[]).map((line) => `  ${clean(line)}`);
      const isTable = Array.isArray(value) && value.some((item) => typeof item === "object");
      if (!isTable) return `  ${paint("dim", `${name}:`)} ${clean(JSON.stringify(value))}`;
      const rows = value.map((row) =>
        Object.values(row ?? {}).map((cell) => (typeof cell === "string" ? cell : JSON.stringify(cell))),
      );
      return [paint("dim", `  ${name}:`), ...rows.map((cells) => clean(`    ${cells.join("  ")}`))];
    },
  );
  return [
    `${paint(["red", "bold"], code)} ${clean(message)}`,
    ...detailLines,
    paint("cyan", `→ ${next_step}`),
    ...(safe_to_retry ? [] : [paint("yellow", "Not safe to retry.")]),
  ];
}
