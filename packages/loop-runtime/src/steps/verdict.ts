import { keyword } from "@toolrail/schema-core";
import * as v from "valibot";
import { shorten } from "../processes/output.ts";
import type { Verdict } from "../rules/events.ts";

const answer = v.pipe(
  v.string(),
  v.parseJson(),
  v.object({
    verdict: v.pipe(
      v.string(),
      v.transform((word) => word.replace(/[ -]/g, "_")),
      keyword(["pass", "fail", "could_not_judge"]),
    ),
    reason: v.nullish(v.string(), "No reason was given."),
  }),
);

export const noVerdict = (reason: string): Verdict => ({ verdict: "could_not_judge", reason });

/**
 * Parses the judge's verdict. Only a JSON object at the end counts, so that one quoted from the evidence is ignored.
 */
export function parseVerdict(text: string, mask: (reason: string) => string): Verdict {
  const end = text.slice(-8000).trimEnd().replace(/`+$/, "");
  for (const { index } of [...end.matchAll(/\{\s*"/g)].reverse()) {
    const parsed = v.safeParse(answer, end.slice(index));
    if (parsed.success) return { verdict: parsed.output.verdict, reason: shorten(mask(parsed.output.reason), 4000) };
  }
  return noVerdict('its answer did not end with {"verdict": ..., "reason": ...}');
}
