import { wholeNumber } from "@toolrail/terminal";
import { type Command, InvalidArgumentError } from "commander";

// The runner is loaded only when one of these commands is run.
const running = () => import("./running.ts");
const looking = () => import("./looking.ts");

const DETACH = ["--detach", "go on in the background, and print the run's id"] as const;

/** Makes `loop` the loop commands, whether it is a program or a subcommand. */
export function addLoopCommands(loop: Command): void {
  loop.description("prompt an agent until a goal is verifiably met, or there is a reason to stop");
  const command = (usage: string, description: string) => loop.command(usage).description(description);

  command("run <file>", "run a loop on the repository that you are in")
    .option(...DETACH)
    .action(async (file, options) => (await running()).run(file, options));
  command("resume <run>", "go on after a crash, a stop or a halt, with what was spent still spent")
    .option("--iterations <n>", "a new limit for the whole run", wholeNumber)
    .option("--minutes <n>", "the same, for time", amount)
    .option("--tokens <n>", "the same, for tokens", amount)
    .option("--usd <n>", "the same, for money", amount)
    .option("--wait-minutes <n>", "the same, for waiting", amount)
    .option(...DETACH)
    .action(async (id, options) => (await running()).resume(id, options));
  command("approve <run>", "open the gate that a run waits at, and go on")
    .option(...DETACH)
    .action(async (id, options) => (await running()).approve(id, options));
  command("schedule <file>", "run a loop each time its schedule comes round")
    .option("--detach", "go on in the background, and print the process id")
    .action(async (file, options) => (await running()).schedule(file, options));
  command("worker", "do the steps of loops that run on Temporal")
    .option("--queue <name>", "the task queue to take, such as the judge's")
    .option("--steps <n>", "how many steps to do at once (default: 4)", wholeNumber)
    .action(async (options) => (await running()).worker(options));

  command("stop <run>", "stop a run and keep its work, or turn down one at a gate").action(async (id) =>
    (await looking()).stop(id),
  );
  command("list", "list runs, newest first")
    .option("--limit <n>", "how many", wholeNumber, 20)
    .action(async (options) => (await looking()).list(options));
  command("show <run>", "show where a run stands, and what happened")
    .option("--follow", "print its progress until it halts")
    .action(async (id, options) => (await looking()).show(id, options));
  command("remove <run>", "delete a run's history, worktree and logs; its branch stays").action(async (id) =>
    (await looking()).remove(id),
  );
}

function amount(text: string): number {
  if (/^\d*\.?\d+$/.test(text) && Number(text) > 0) return Number(text);
  throw new InvalidArgumentError("It must be a number above 0.");
}
