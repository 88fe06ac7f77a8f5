import { positiveNumber, wholeNumber } from "@toolrail/terminal";
import { type Command, Option } from "commander";

// The runner is loaded only when one of these commands is run.
const running = () => import("./running.ts");
const inspect = () => import("./inspect.ts");

const DETACH = ["--detach", "run in the background, and print the run's id"] as const;

const MESSAGE = ["--message <text>", "an instruction for the agents of all later iterations"] as const;

/** Adds the loop commands to `loop`, which can be a program or a subcommand. */
export function addLoopCommands(loop: Command): void {
  loop.description("prompt an agent until a goal is verifiably met, or there is a reason to stop");
  const command = (usage: string, description: string) => loop.command(usage).description(description);

  command("run <file>", "run a loop on the repository that you are in")
    .option(...DETACH)
    .action(async (file, options) => (await running()).run(file, options));
  command("resume <run>", "continue after a crash, a stop or a halt; earlier spending still counts")
    .option("--iterations <n>", "a new limit on iterations, for the whole run", wholeNumber)
    .option("--minutes <n>", "a new limit on working time", positiveNumber)
    .option("--tokens <n>", "a new limit on tokens", positiveNumber)
    .option("--usd <n>", "a new limit on cost", positiveNumber)
    .option("--wait-minutes <n>", "a new limit on waiting time", positiveNumber)
    .option(...MESSAGE)
    .option(...DETACH)
    .action(async (id, options) => (await running()).resume(id, options));
  command("approve <run>", "approve a run that waits at a gate, and continue it")
    .addOption(
      new Option("--gate <name>", "refuse if the run waits at another gate").choices(["start", "plan", "success"]),
    )
    .option(...MESSAGE)
    .option(...DETACH)
    .action(async (id, options) => (await running()).approve(id, options));
  command("message <run> <text>", "give a run an instruction for its next iteration and all later ones").action(
    async (id, text) => (await inspect()).message(id, text),
  );
  command("schedule <file>", "run a loop each time its schedule is due")
    .option("--detach", "run in the background, and print the process id")
    .action(async (file, options) => (await running()).schedule(file, options));
  command("schedules", "list the schedules").action(async () => (await inspect()).schedules());
  command("unschedule <schedule>", "end the schedule with this id or name; a run that it has started goes on").action(
    async (idOrName) => (await inspect()).unschedule(idOrName),
  );
  command("worker", "do the steps of loops that run on Temporal")
    .option("--queue <name>", "the task queue to take, such as the judge's")
    .option("--steps <n>", "how many steps to do at once (default: 4)", wholeNumber)
    .action(async (options) => (await running()).worker(options));

  command("stop <run>", "stop a run and keep its work, or reject one that waits at a gate").action(async (id) =>
    (await inspect()).stop(id),
  );
  command("list", "list runs, newest first")
    .option("--limit <n>", "how many", wholeNumber, 20)
    .action(async (options) => (await inspect()).list(options));
  command("show <run>", "show a run's status and timeline")
    .option("--follow", "print its progress, its agent's output and its cost until it halts")
    .action(async (id, options) => (await inspect()).show(id, options));
  command("remove <run>", "delete a run's history, worktree and logs; its branch stays").action(async (id) =>
    (await inspect()).remove(id),
  );
}
