import { failure } from "@toolrail/error-shape";
import { questionText } from "@toolrail/gateway";
import { ask, hasPerson, requirePerson, wholeNumber } from "@toolrail/terminal";
import type { Command } from "commander";
import { answerView, historyView, pendingView, untrustedView } from "../views/writes.ts";
import { withHome } from "../with-home.ts";

export function addOperatorCommands(program: Command): void {
  program
    .command("history")
    .description("show what was written, by whom, and whether it can be undone")
    .option("--caller <name>", "only this caller's writes")
    .option("--unsettled", "only those in progress or waiting for a person")
    .option("--limit <count>", "how many", wholeNumber, 20)
    .action((query: { caller?: string; unsettled?: boolean; limit: number }) =>
      withHome(({ gateway }) => gateway.operator.history(query), historyView),
    );

  program
    .command("approve")
    .description("allow a waiting call once, or list those that wait")
    .argument("[id]", "the approval_id of a CONFIRMATION_REQUIRED error")
    .option("--deny", "refuse it")
    .option("--reason <text>", "with --deny, what the caller is told")
    .option("--yes", "do not show it and ask first")
    .action((id: string | undefined, { deny, reason, yes }: { deny?: boolean; reason?: string; yes?: boolean }) => {
      requirePerson("approve");
      if (id === undefined) return withHome(({ gateway }) => gateway.operator.waiting({}), pendingView);
      return withHome(async ({ gateway }) => {
        if (reason !== undefined && !deny) return failure("USAGE", "--reason is only for a refusal", "Add --deny.");
        const found = await gateway.operator.waiting({ id });
        const [pending] = (found.ok && found.data) || [];
        const granted =
          !deny &&
          (yes ||
            !pending ||
            !hasPerson() ||
            (await ask(`${pending.caller} asks for:\n${questionText(pending.question)}\nAllow it?`)));
        if (granted === undefined) return failure("CANCELLED", `${id} was not answered`, "It goes on waiting.");
        return gateway.operator.answer({ id, granted, reason });
      }, answerView);
    });

  program
    .command("untrusted")
    .description("list the callers whose writes need a person because they have read untrusted text")
    .option("--clear <caller>", "let this caller write again, once its conversation is over")
    .action(({ clear }: { clear?: string }) => {
      if (clear !== undefined) requirePerson("untrusted --clear");
      return withHome(({ gateway }) => gateway.operator.untrusted({ clear }), untrustedView);
    });

  program
    .command("resolve")
    .description("record the real outcome of a write whose outcome is unknown")
    .argument("<write_id>", "from history --unsettled")
    .argument("[outcome]", "succeeded, rejected or undone")
    .action((write_id: string, outcome?: string) => {
      requirePerson("resolve");
      return withHome(
        ({ gateway }) => gateway.operator.resolve({ write_id, outcome }),
        (entry, result) => historyView([entry], result),
      );
    });
}
