import { isRecord, toFailure } from "@toolrail/error-shape";
import type { Tool } from "@toolrail/schema-core";
import type { Judgement } from "@toolrail/schema-core/catalog";
import pLimit from "p-limit";
import * as v from "valibot";
import type { GradeOptions, Judge } from "../types.ts";
import { type Dimension, INSTRUCTIONS, promptFor, type Score, scoreFormat } from "./prompts.ts";

const CONCURRENCY = 4;
/** After this many failures in a row, the judge is taken to be broken and is not asked again. */
const MAX_FAILURES = 5;

/** Asks the judge to score each tool. A tool that gets no usable score is left out, with a warning. */
export async function judgeTools(
  tools: Tool[],
  judge: Judge,
  { signal, onProgress }: GradeOptions,
): Promise<{ judgements: Map<string, Judgement>; warnings: string[] }> {
  const judgements = new Map<string, Judgement>();
  let [failures, done, cause] = [0, 0, "grading stopped"];
  const judgeOne = async (tool: Tool) => {
    if (signal?.aborted || failures >= MAX_FAILURES) return;
    try {
      const when_to_use = await ask(judge, tool, "whenToUse", signal);
      const parameters = await ask(judge, tool, "parameters", signal);
      judgements.set(tool.name, { judge: judge.name, when_to_use, parameters });
      failures = 0;
    } catch (error) {
      [failures, cause] = [failures + 1, toFailure(error).error.message];
    }
    onProgress?.({ stage: "judge", done: ++done, total: tools.length });
  };
  const limit = pLimit(CONCURRENCY);
  await Promise.all(tools.map((tool) => limit(judgeOne, tool)));
  const missed = tools.length - judgements.size;
  const warning = `The judge gave no score for ${missed} of ${tools.length} tools: ${cause}`;
  return { judgements, warnings: missed > 0 ? [warning] : [] };
}

async function ask(judge: Judge, tool: Tool, dimension: Dimension, signal?: AbortSignal): Promise<Score> {
  const prompt = `${INSTRUCTIONS}\n\n${promptFor(tool, dimension)}`;
  const score =
    parseScore(await judge.complete(prompt, signal), dimension) ??
    parseScore(await judge.complete(`${prompt}\n\nAnswer with the JSON array alone.`, signal), dimension);
  if (!score) throw new Error("its answer held no score from 1 to 5");
  return score;
}

/** Models often put prose or a code fence round their JSON, or leave out the array. */
function parseScore(answer: string, dimension: Dimension): Score | undefined {
  try {
    const entries: unknown[] = JSON.parse(`[${answer.slice(answer.indexOf("{"), answer.lastIndexOf("}") + 1)}]`);
    const entry =
      entries.length === 1 ? entries[0] : entries.find((each) => isRecord(each) && each.dimension === dimension);
    return v.parse(scoreFormat, entry);
  } catch {
    return undefined;
  }
}
