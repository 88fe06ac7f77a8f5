import type { EvalOptions } from "@toolrail/agent";
import { clean, interruption, repeated, usageError, wholeNumber } from "@toolrail/terminal";
import { type Command, Option } from "commander";
import { confirmWith } from "../person.ts";
import { showLines } from "../views/agent.ts";
import { reportView, trialLine } from "../views/eval.ts";
import { withAgent } from "../with-home.ts";

type Options = Pick<EvalOptions, "model" | "only" | "repeat" | "baseline" | "out" | "keep"> & {
  yes?: boolean;
  save?: string;
  name?: string;
};

export function addEvalCommand(program: Command): void {
  const running = ["model", "only", "repeat", "baseline", "out", "keep", "yes"];
  program
    .command("eval")
    .description("run a set of tasks, and report success, trajectory and safety")
    .argument("<file>", "the tasks, in YAML or JSON")
    .option("--model <name>", "one of the models in config.yaml")
    .option("--only <task>", "run just this task; can be given again", repeated)
    .option("--repeat <count>", "run each task this many times", wholeNumber)
    .option("--out <file>", "write the report here")
    .option("--baseline <file>", "fail if it is worse than this earlier report")
    .option("--keep", "do not undo each task's writes")
    .option("--yes", "confirm the file's setup calls, and those that it approves")
    .addOption(new Option("--save <run>", "add a run to the file as a task, and run nothing").conflicts(running))
    .option("--name <name>", "the saved task's name")
    .action((file: string, { yes, save, name, ...options }: Options) => {
      if (save !== undefined) {
        return withAgent(
          ({ operator }) => operator.saveTask({ run_id: save, file, name }),
          ({ task }) => [clean(`Added the task ${task.name} to ${file}.`)],
        );
      }
      if (name !== undefined) throw usageError("--name goes with --save", "To run one task, use --only.");
      const live: EvalOptions = {
        signal: interruption(),
        confirm: confirmWith(yes),
        onTrial: (trial) => showLines([trialLine(trial)]),
      };
      return withAgent(({ operator }) => operator.evaluate(file, { ...options, ...live }), reportView);
    });
}
