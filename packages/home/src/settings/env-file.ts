import { existsSync } from "node:fs";
import { isDeepStrictEqual } from "node:util";
import { ToolrailError } from "@toolrail/error-shape";
import type { Problem } from "@toolrail/schema-core";
import { invalidFile, readText } from "@toolrail/schema-core/files";
import { parse } from "dotenv";

/** A `.env` file. A line that would be misread spoils its own variable, and no other. No message holds a value. */
export type EnvFile = {
  /** Throws `INVALID_FILE` if the variable's line is at fault. */
  get(name: string): string | undefined;
  /** The variables whose names are accepted, as `get` gives them. */
  all(accept?: (name: string) => boolean): Record<string, string>;
  /** For hiding: the names that have a value, and all that a line at fault may have been meant to give. */
  names: string[];
  readings: string[];
  faults: Omit<Problem, "severity">[];
};

const ASSIGNMENT = /^\s*(?:export\s+)?([\w.-]+)\s*(?:=|:\s)(.*)$/s;
/** Assignments for cmd and PowerShell, and one that has lost its equals sign. */
const OTHER_FORM = /^\s*(?:(?:setx?\s+"?|\$env:)(\w+)|(?:export\s+)?(\w+)\s+\S)/i;
/** The last line of base64, whose padding makes it look like an assignment. */
const PADDED = /^(?=.*[a-z])\s*[A-Za-z\d]+==?["'`“”‘’„]?\s*$/s;
/** A value may end at a quote, at a space or at a `#`. Each of these finds the pieces under one such reading. */
const UP_TO_QUOTE = /[^\s="'`“”‘’„][^"'`“”‘’„]*/g;
const WORDS = [/[^\s="'`“”‘’„][^\s"'`“”‘’„]*/g, /[^\s#="'`“”‘’„][^\s#"'`“”‘’„]*/g];
/** Of a line that assigns nothing, shorter pieces are likelier to be common words than secrets. */
const MIN_FRAGMENT_LENGTH = 8;

export function readEnvFile(file: string): EnvFile {
  return parseEnvFile(readText(file), file);
}

export function parseEnvFile(text: string, file: string): EnvFile {
  const values = new Map(Object.entries(parse(text)));
  const faults = new Map<string, EnvFile["faults"][number]>();
  const asWritten = new Map<string, string>();
  // These may be the further lines of a value whose quotes are wrong or missing.
  const strays: string[] = [];
  const lines = text.split(/\r\n?|\n/);
  for (let at = 0; at < lines.length; at++) {
    const line = lines[at] ?? "";
    const [, name, written = ""] = ASSIGNMENT.exec(line) ?? [];
    const value = name && values.get(name);
    if (value === undefined ? !/^\s*#/.test(line) : PADDED.test(line)) strays.push(line);
    if (name && value !== undefined) {
      const fault = valueFault(written, value);
      if (fault) faults.set(name, { file, line: at + 1, message: `${name} ${fault}` });
      else faults.delete(name);
      asWritten.set(name, written);
      // The further lines of a quoted value, such as a private key, are no assignments.
      if (value.includes("\n") && !written.includes("\\n")) at += value.split("\n").length - 1;
      continue;
    }
    const meant = OTHER_FORM.exec(line)?.slice(1).find(Boolean);
    // The word is not quoted: it may be part of a value.
    if (!meant || values.has(meant)) continue;
    faults.set(meant, { file, line: at + 1, message: "write this line as NAME=value" });
    asWritten.set(meant, line.split(meant).slice(1).join(meant));
  }

  function get(name: string): string | undefined {
    const fault = faults.get(name);
    if (fault) throw invalidFile(fault);
    const other = values.has(name) ? undefined : [...values.keys()].find((key) => key.toUpperCase() === name);
    if (other) throw invalidFile({ file, message: `has ${other}, but the variable is spelt ${name}` });
    return values.get(name);
  }
  const names = [...values.keys()];
  return {
    get,
    all: (accept = () => true) => Object.fromEntries(names.filter(accept).map((name) => [name, get(name) ?? ""])),
    names,
    readings: [
      ...[...faults.keys()].flatMap((name) => readingsOf(asWritten.get(name)?.trim() ?? "")),
      ...strays
        .flatMap((line) => line.trim().match(UP_TO_QUOTE) ?? [])
        .filter(({ length }) => length >= MIN_FRAGMENT_LENGTH),
    ],
    faults: [...faults.values()],
  };
}

function readingsOf(written: string): string[] {
  const [uncommented = ""] = written.split(/\s#/);
  return [...(written.match(UP_TO_QUOTE) ?? []), ...WORDS.flatMap((word) => uncommented.match(word) ?? [])];
}

/** Where dotenv would give another value than was meant, and say nothing. */
function valueFault(written: string, value: string): string | undefined {
  const start = written.trimStart();
  if (/^[“”‘’„]/.test(start)) return "has curly quotes; use straight ones";
  if (/^["'`]/.test(start)) {
    const isUnquoted = value !== "" && value === start.split("#")[0]?.trim();
    return isUnquoted ? "has a quote that is not closed at the end of its value" : undefined;
  }
  // A shell would keep this #, and dotenv starts a comment at it.
  return /^(?:[^#]*[^#\s])?#/.test(written) ? "is cut at its #; put the value in quotes" : undefined;
}

/** `text` with one more line. The format has no escapes, so this takes the first quotes that read back as meant, if any do. */
export function withVariable(text: string, name: string, value: string): string | undefined {
  const meant = { ...parse(text), [name]: value };
  const ended = text.replace(/(?<=[^\n])$/, "\n");
  return ["'", "`", '"']
    .map((quote) => `${ended}${name}=${quote}${value}${quote}\n`)
    .find(
      (each) =>
        isDeepStrictEqual(parse(each), meant) &&
        !parseEnvFile(each, "").faults.some(({ message }) => message.startsWith(`${name} `)),
    );
}

/** The text of a `.env` file with these variables added, and all that it holds left as it is. */
export function envTextWith(file: string, variables: [name: string, value: string][]): string {
  return variables.reduce(
    (text, [name, value]) => {
      const longer = parse(text)[name] === value ? text : withVariable(text, name, value);
      if (longer) return longer;
      throw new ToolrailError("INVALID_FILE", `${name} cannot be added to ${file}`, "Close each quote in that file.");
    },
    existsSync(file) ? readText(file) : "",
  );
}
