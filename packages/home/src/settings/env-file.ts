import { existsSync } from "node:fs";
import { isDeepStrictEqual } from "node:util";
import { ToolrailError } from "@toolrail/error-shape";
import type { Problem } from "@toolrail/schema-core";
import { invalidFile, readText } from "@toolrail/schema-core/files";
import { parse } from "dotenv";

/**
 * A parsed `.env` file. A line that would be misread invalidates only its own variable. No message contains a value.
 */
export type EnvFile = {
  /** Throws `INVALID_FILE` if the variable's line is invalid. */
  get(name: string): string | undefined;
  /** Returns the variables whose names `accept` allows. It throws as `get` does. */
  all(accept?: (name: string) => boolean): Record<string, string>;
  /** The names that have a value. */
  names: string[];
  /** Every value that an invalid line may have been meant to give. These are masked as secrets. */
  possibleSecrets: string[];
  errors: Omit<Problem, "severity">[];
};

const ASSIGNMENT = /^\s*(?:export\s+)?([\w.-]+)\s*(?:=|:\s)(.*)$/s;
/** Matches assignments written for cmd or PowerShell, and one that lacks its equals sign. */
const OTHER_FORM = /^\s*(?:(?:setx?\s+"?|\$env:)(\w+)|(?:export\s+)?(\w+)\s+\S)/i;
/** The last line of base64, whose padding makes it look like an assignment. */
const PADDED = /^(?=.*[a-z])\s*[A-Za-z\d]+==?["'`“”‘’„]?\s*$/s;
/** A value may end at a quote, at a space or at a `#`. Each of these finds the pieces under one such reading. */
const UP_TO_QUOTE = /[^\s="'`“”‘’„][^"'`“”‘’„]*/g;
const WORDS = [/[^\s="'`“”‘’„][^\s"'`“”‘’„]*/g, /[^\s#="'`“”‘’„][^\s#"'`“”‘’„]*/g];
/** On a line that assigns nothing, shorter pieces are more likely to be common words than secrets. */
const MIN_FRAGMENT_LENGTH = 8;

export function readEnvFile(file: string): EnvFile {
  return parseEnvFile(readText(file), file);
}

export function parseEnvFile(text: string, file: string): EnvFile {
  const values = new Map(Object.entries(parse(text)));
  const errors = new Map<string, EnvFile["errors"][number]>();
  const asWritten = new Map<string, string>();
  // These may be the further lines of a value whose quotes are wrong or missing.
  const unassignedLines: string[] = [];
  const lines = text.split(/\r\n?|\n/);
  for (let at = 0; at < lines.length; at++) {
    const line = lines[at] ?? "";
    const [, name, written = ""] = ASSIGNMENT.exec(line) ?? [];
    const value = name && values.get(name);
    if (value === undefined ? !/^\s*#/.test(line) : PADDED.test(line)) unassignedLines.push(line);
    if (name && value !== undefined) {
      const error = findValueError(written, value);
      if (error) errors.set(name, { file, line: at + 1, message: `${name} ${error}` });
      else errors.delete(name);
      asWritten.set(name, written);
      // The further lines of a quoted value, such as a private key, are no assignments.
      if (value.includes("\n") && !written.includes("\\n")) at += value.split("\n").length - 1;
      continue;
    }
    const intended = OTHER_FORM.exec(line)?.slice(1).find(Boolean);
    // The word is not quoted: it may be part of a value.
    if (!intended || values.has(intended)) continue;
    errors.set(intended, { file, line: at + 1, message: "write this line as NAME=value" });
    asWritten.set(intended, line.split(intended).slice(1).join(intended));
  }

  function get(name: string): string | undefined {
    const error = errors.get(name);
    if (error) throw invalidFile(error);
    const other = values.has(name) ? undefined : [...values.keys()].find((key) => key.toUpperCase() === name);
    if (other) throw invalidFile({ file, message: `has ${other}, but the variable is spelt ${name}` });
    return values.get(name);
  }
  const names = [...values.keys()];
  return {
    get,
    all: (accept = () => true) => Object.fromEntries(names.filter(accept).map((name) => [name, get(name) ?? ""])),
    names,
    possibleSecrets: [
      ...[...errors.keys()].flatMap((name) => possibleValues(asWritten.get(name)?.trim() ?? "")),
      ...unassignedLines
        .flatMap((line) => line.trim().match(UP_TO_QUOTE) ?? [])
        .filter(({ length }) => length >= MIN_FRAGMENT_LENGTH),
    ],
    errors: [...errors.values()],
  };
}

function possibleValues(written: string): string[] {
  const [uncommented = ""] = written.split(/\s#/);
  return [...(written.match(UP_TO_QUOTE) ?? []), ...WORDS.flatMap((word) => uncommented.match(word) ?? [])];
}

/** Finds the cases in which dotenv would silently return a different value from the intended one. */
function findValueError(written: string, value: string): string | undefined {
  const start = written.trimStart();
  if (/^[“”‘’„]/.test(start)) return "has curly quotes; use straight ones";
  if (/^["'`]/.test(start)) {
    const isUnquoted = value !== "" && value === start.split("#")[0]?.trim();
    return isUnquoted ? "has a quote that is not closed at the end of its value" : undefined;
  }
  // A shell would keep this #, and dotenv starts a comment at it.
  return /^(?:[^#]*[^#\s])?#/.test(written) ? "is cut at its #; put the value in quotes" : undefined;
}

/**
 * Appends an assignment to `text`. The format has no escapes, so this uses the first kind of quotes that parses back to
 * `value`, and returns undefined if none does.
 */
export function withVariable(text: string, name: string, value: string): string | undefined {
  const intended = { ...parse(text), [name]: value };
  const ended = text.replace(/(?<=[^\n])$/, "\n");
  return ["'", "`", '"']
    .map((quote) => `${ended}${name}=${quote}${value}${quote}\n`)
    .find(
      (each) =>
        isDeepStrictEqual(parse(each), intended) &&
        !parseEnvFile(each, "").errors.some(({ message }) => message.startsWith(`${name} `)),
    );
}

/** Returns the text of a `.env` file with these variables appended, and its other content unchanged. */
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
