import { checkFormat, type Document, type Tool } from "@toolrail/schema-core";
import type { Judgement } from "@toolrail/schema-core/catalog";
import { invalidFile, problemAt } from "@toolrail/schema-core/files";
import * as v from "valibot";
import { localName, normalize } from "../words.ts";
import { DIMENSIONS, type Dimension, INSTRUCTIONS, promptFor, scoreFormat } from "./prompts.ts";

// FlowMCP's scoring protocol has one pair of files for each subject. Here the subject is a tool, whose slug is its name.

const scoresFormat = v.object(
  {
    scoringProtocol: v.pipe(v.string(), v.regex(/^v1$/i, "must be v1, the only version that is known")),
    schemaIdSlug: v.pipe(v.string(), v.trim()),
    harness: v.nullish(v.object({ model: v.nullish(v.string()) })),
    scores: v.array(v.object({ dimension: v.optional(v.string()), ...scoreFormat.entries })),
  },
  "must be a JSON object with schemaIdSlug, scoringProtocol and scores",
);

/** A tool's `prompts.json`. `schemaPath` is the file that the tool comes from. */
export function promptsFile(tool: Tool, schemaPath: string) {
  return {
    schemaId: `${tool.namespace}/${localName(tool)}`,
    schemaIdSlug: tool.name,
    schemaPath,
    scoringProtocol: "v1",
    scoringInstructions: INSTRUCTIONS,
    prompts: DIMENSIONS.map((dimension) => ({ dimension, prompt: promptFor(tool, dimension) })),
  };
}

/** Reads the tool's name and its judgement from a `scores.json`. Throws `INVALID_FILE`, naming the line. */
export async function readScores(document: Document): Promise<{ name: string; judgement: Judgement }> {
  const { schemaIdSlug, harness, scores } = await checkFormat(scoresFormat, document);
  const scoreFor = async (wanted: Dimension) => {
    // A score that names no dimension is matched to a prompt by its position.
    const [found, second] = scores.filter(
      ({ dimension }, index) => normalize(dimension ?? DIMENSIONS[index] ?? "") === normalize(wanted),
    );
    if (found && !second) return { score: found.score, reasoning: found.reasoning };
    throw invalidFile(await problemAt(document, ["scores"], `must have exactly one score for ${wanted}`));
  };
  const [when_to_use, parameters] = [await scoreFor("whenToUse"), await scoreFor("parameters")];
  return { name: schemaIdSlug, judgement: { judge: harness?.model ?? "imported", when_to_use, parameters } };
}
