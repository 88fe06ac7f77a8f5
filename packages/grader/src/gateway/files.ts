import { existsSync, readFileSync, renameSync, statSync } from "node:fs";
import { dirname, join } from "node:path";
import { isDeepStrictEqual } from "node:util";
import { isRecord } from "@toolrail/error-shape";
import { readDocument } from "@toolrail/schema-core";
import type { Judgement } from "@toolrail/schema-core/catalog";
import { invalidFile, writeOut } from "@toolrail/schema-core/files";
import { promptsFile, readScores } from "../judge/exchange.ts";
import type { Target } from "./target.ts";

/** Writes `FOLDER/TOOL/prompts.json` for each tool. Scores that answered other prompts are set aside. */
export function exportPrompts(folder: string, { namespace, tools }: Target): void {
  for (const tool of tools) {
    const inFolder = (name: string) => join(folder, tool.name, name);
    const [file, scores] = [inFolder("prompts.json"), inFolder("scores.json")];
    const content = promptsFile(tool, namespace.file);
    const isOutdated =
      existsSync(file) &&
      !content.prompts.every(({ prompt }) => readFileSync(file, "utf8").includes(JSON.stringify(prompt)));
    if (isOutdated && existsSync(scores)) renameSync(scores, inFolder("scores.old.json"));
    writeOut(file, `${JSON.stringify(content, null, 2)}\n`, { flush: false });
  }
}

/** Reads one `scores.json`, or those in a folder that `exportPrompts` filled. Throws `INVALID_FILE`. */
export async function importScores(path: string, { namespace, tools }: Target): Promise<Map<string, Judgement>> {
  const byName = new Map(tools.map((tool) => [tool.name, tool]));
  const inFolder = ["", ...byName.keys()].map((name) => join(path, name, "scores.json"));
  const files = statSync(path, { throwIfNoEntry: false })?.isDirectory() ? inFolder.filter(existsSync) : [path];
  if (files.length === 0) throw invalidFile({ file: path, message: "has no TOOL/scores.json for these tools" });

  const judgements = new Map<string, Judgement>();
  for (const file of files) {
    const { name, judgement } = await readScores(await readDocument(file));
    const tool = byName.get(name);
    if (!tool) throw invalidFile({ file, message: `schemaIdSlug is ${name}, which is not a tool being graded` });
    if (judgements.has(name)) throw invalidFile({ file, message: `is a second file with scores for ${name}` });
    const asked = await readPromptsBeside(file, name);
    if (asked && !isDeepStrictEqual(asked, promptsFile(tool, namespace.file).prompts)) {
      throw invalidFile({ file, message: `answers prompts from before ${name} changed; export them again` });
    }
    judgements.set(name, judgement);
  }
  return judgements;
}

/** Scores carry no hash, so only the prompts beside them show which version of a tool they are for. */
async function readPromptsBeside(scores: string, name: string): Promise<unknown> {
  const file = join(dirname(scores), "prompts.json");
  const value = existsSync(file) && (await readDocument(file)).value;
  return isRecord(value) && value.schemaIdSlug === name ? value.prompts : undefined;
}
