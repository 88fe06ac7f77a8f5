import type { GradeRequest } from "@toolrail/home";
import { LETTERS, type Letter } from "@toolrail/schema-core/catalog";
import { interruption, positiveNumber, requirePerson, statusLine, wholeNumber } from "@toolrail/terminal";
import { type Command, InvalidArgumentError, Option } from "commander";
import { gradesView } from "../views/grades.ts";
import { withHome } from "../with-home.ts";

type Options = Pick<
  GradeRequest,
  "force" | "offline" | "writes" | "yes" | "judge" | "concurrency" | "junit" | "html"
> & {
  value?: Record<string, string>;
  rate?: number;
  failUnder?: Letter;
  exportPrompts?: string;
  importScores?: string;
};

const STAGES = { design: "Checking the design", pretest: "Calling", judge: "Judging" };

export function addGradeCommand(program: Command): void {
  program
    .command("grade")
    .description("call tools to see that they work, and say what to fix")
    .argument("<namespace|tool>", "what to grade")
    .option("--value <name=value>", "a value for arguments of this name; repeat it for more", addValue)
    .option("--force", "do it all again, not only what is stale")
    .addOption(new Option("--offline", "only the design checks").conflicts(["writes", "judge"]))
    .option("--writes", "also run the writes that can be undone, and undo them")
    .option("--yes", "confirm what needs a person")
    .option("--concurrency <count>", "calls at once to a host (default: 4)", wholeNumber)
    .option("--rate <count>", "calls a second to a host (default: 10)", positiveNumber)
    .option("--judge <model>", "have this model from config.yaml score the descriptions")
    .option("--export-prompts <folder>", "write each tool's prompts.json, for a judge elsewhere")
    .option("--import-scores <path>", "read the scores.json files in that folder, or one such file")
    .option("--fail-under <grade>", "exit with 1 if a tool's grade is worse", toLetter)
    .option("--junit <file>", "write a JUnit XML report")
    .option("--html <file>", "write a report as one HTML page")
    .action(grade);
}

function grade(
  name: string,
  { value, rate, failUnder, exportPrompts, importScores, ...options }: Options,
): Promise<void> {
  if (options.yes) requirePerson("--yes");
  if (importScores) requirePerson("--import-scores");
  const status = statusLine();
  const request: GradeRequest = {
    ...options,
    values: value,
    requests_per_second: rate,
    fail_under: failUnder,
    export_prompts: exportPrompts,
    import_scores: importScores,
    signal: interruption(),
    onProgress: ({ stage, done, total }) => status.show(`${STAGES[stage]}: ${done} of ${total}`),
  };
  return withHome((home) => home.grade(name, request).finally(status.clear), gradesView);
}

function addValue(text: string, values: Record<string, string> = {}): Record<string, string> {
  const [, name, value] = /^([^=]+)=(.+)$/s.exec(text) ?? [];
  if (name && value) return { ...values, [name]: value };
  throw new InvalidArgumentError("It must be a name and a value, as in owner=acme.");
}

function toLetter(text: string): Letter {
  const letter = LETTERS.find((each) => each === text.toUpperCase());
  if (letter) return letter;
  throw new InvalidArgumentError(`It must be one of ${LETTERS.join(", ")}.`);
}
