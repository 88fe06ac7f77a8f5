import { digest } from "../workspace/files.ts";

/**
 * The text that varies between runs of the same failure. Counts and values are not included, since a change in them may
 * be progress.
 */
const NOISE = [
  /\d{4}-\d\d-\d\d[T _][\d:._-]+Z?|\b\d\d?:\d\d:\d\d(\.\d+)?/g,
  /\b\d[\d.]{0,20} ?(ns|µs|us|ms|s|m|secs?|seconds?|min)\b|duration_ms:? [\d.]+/g,
  /\b0x[\da-f]+\b|\b[\da-f]{8}-[\da-f-]{27}\b|\b(?=\d{0,64}[a-f])[\da-f]{7,64}\b|\b1\d{9}(\d{3}){0,3}\b/g,
  /\/(tmp|var\/folders)\/[^\s/:]+/g,
  /(?<=\.[a-z]{1,5}|localhost|127\.0\.0\.1|node):\d+(:\d+)?|\b(line|pid|seed)[ :=]+\d+/gi,
];

export const withoutNoise = (output: string) => NOISE.reduce((text, noise) => text.replace(noise, ""), output);

/** Equal for failures that differ only in times, addresses, line numbers and the order of parallel output. */
export function signatureOf(output: string): string {
  const lines = withoutNoise(output)
    .split("\n")
    .map((line) => line.trim());
  return digest(lines.sort().join("\n"));
}

/** The closing lines of node:test and TAP, Jest and Vitest, Mocha, pytest and Cargo. */
const SUMMARY =
  /^(?:[#ℹ] (?:pass|fail) \d+$|Tests:? +\d|\d+ (?:passing|failing)\b|(?:=+ )?\d+ \w+.* in [\d.]+s\b|test result:)/;
const EXECUTED = /(\d+) (?:pass|fail)(?:ed|ing)\b|^\S (?:pass|fail) (\d+)$/g;

/** How many tests passed or failed, if the output is a known test runner's. */
export function countTests(output: string): number | undefined {
  const summaries = output
    .split("\n")
    .map((line) => line.trim())
    .filter((line) => line.length < 200 && SUMMARY.test(line));
  if (summaries.length === 0) return undefined;
  const counts = summaries.flatMap((line) =>
    [...line.matchAll(EXECUTED)].map(([, one, other]) => Number(one ?? other)),
  );
  return counts.reduce((total, count) => total + count, 0);
}
