import type { Entry, Limits } from "@toolrail/agent";
import { interruption, positiveNumber, usageError, wholeNumber } from "@toolrail/terminal";
import { type Command, Option } from "commander";
import { readInput } from "../input.ts";
import { confirmWith } from "../person.ts";
import { recordView, runsView, runView, showLines } from "../views/agent.ts";
import { withAgent } from "../with-home.ts";

type AskOptions = Partial<Limits> & {
  model?: string;
  tools?: string[];
  readOnly?: boolean;
  caller?: string;
  resume?: string;
  show?: string;
  list?: boolean;
};

const commaList = (text: string, earlier: string[] = []) => [...earlier, ...text.split(",").map((word) => word.trim())];

export function addAskCommand(program: Command): void {
  const starting = ["model", "tools", "readOnly"];
  program
    .command("ask")
    .description("have the built-in agent carry out a task")
    .argument("[task...]", "in plain words, or - to read it from standard input")
    .option("--model <name>", "one of the models in config.yaml")
    .option("--tools <patterns>", "the only tools that it may use, with commas between", commaList)
    .option("--read-only", "it may change nothing")
    .option("--turns <count>", "cap its turns", wholeNumber)
    .option("--tokens <count>", "cap its tokens", wholeNumber)
    .option("--minutes <number>", "cap its time", positiveNumber)
    .option("--caller <name>", "act as this caller, not local")
    .addOption(new Option("--resume <run>", "continue a run").conflicts([...starting, "show", "list"]))
    .addOption(new Option("--show <run>", "show a run's steps").conflicts([...starting, "list"]))
    .addOption(new Option("--list", "list the latest runs").conflicts(starting))
    .action(ask);
}

async function ask(words: string[], options: AskOptions): Promise<void> {
  const { resume, show, list, model, tools, readOnly: read_only, caller, turns, tokens, minutes } = options;
  if (words.length > 0 === (resume !== undefined || show !== undefined || list === true)) {
    throw usageError("Give either a task, or one of --resume, --show and --list");
  }
  if (list) return withAgent(({ operator }) => operator.runs(), runsView);
  const { describeStep } = await import("@toolrail/agent");
  if (show !== undefined) return withAgent(({ operator }) => operator.show(show), recordView(describeStep));

  const task = words.join(" ") === "-" ? await readInput() : words.join(" ");
  const limits = { turns, tokens, minutes };
  const context = { caller, signal: interruption(), confirm: confirmWith(false) };
  const onStep = (step: Entry) => showLines(describeStep(step));
  return withAgent(
    (agent) =>
      resume === undefined
        ? agent.ask({ task, model, tools, read_only, limits }, context, onStep)
        : agent.resume({ run_id: resume, limits }, context, onStep),
    runView,
  );
}
