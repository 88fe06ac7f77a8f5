import { failure, type ToolError, toFailure } from "@toolrail/error-shape";
import type { Pipeline, Question, ScriptRequest } from "@toolrail/gateway";
import type { Session } from "@toolrail/idempotency";
import { checkEffect, type Held, MAX_WRITES, toAnswer, toHeld, tooManyWrites, toThrown } from "./calls.ts";
import { type Answer, type Ending, execute, type Step } from "./execute.ts";
import type { Journal, Listed } from "./journal.ts";
import { preview } from "./preview.ts";
import type { Source } from "./source.ts";

const MAX_WARNINGS = 5;
/** These end the run, because a script that caught one could repeat a write or go on without a person. */
const UNCATCHABLE = [
  "OUTCOME_UNKNOWN",
  "WRITE_IN_PROGRESS",
  "DUPLICATE_WRITE",
  "LEDGER_UNAVAILABLE",
  "CONFIRMATION_REQUIRED",
  "NOT_UNDOABLE",
  "CANCELLED",
];

/** One attempt at a run. */
export type Attempt = {
  pipeline: Pipeline;
  request: ScriptRequest;
  session: Session;
  journal: Journal;
  source: Source;
};

/** Executes the script to its end. At a call that needs a person it asks, and then executes it again from the journal. */
export async function runAttempt(attempt: Attempt): Promise<Ending & { warnings: string[] }> {
  const { pipeline, request, session, journal } = attempt;
  const warnings = new Set<string>();
  const held = new Map<unknown, Held>();
  let writes = 0;

  async function perform(step: Step): Promise<Answer> {
    const isWrite = journal.find(step) ?? (await checkEffect(pipeline, step));
    if (typeof isWrite !== "boolean") return isWrite;
    if (isWrite) await step.turn();
    if (isWrite && writes >= MAX_WRITES) throw tooManyWrites();
    let fatal: ToolError | undefined;

    async function approve(question: Question): Promise<void> {
      const call = toHeld(step, question);
      if (journal.granted.has(call.id)) return;
      held.set(call.id, call);
      fatal = failure("CONFIRMATION_REQUIRED", "It needs a person", "Wait.", { held: call.id }).error;
      throw toThrown(fatal);
    }

    const write: Session["write"] = async (write) => {
      try {
        if (request.atomic && !write.inverse) throw toThrown(notUndoable(write.tool, "it has no inverse"));
        await journal.save();
        const written = await session.write(write);
        if (written.ok || written.error.write_id) writes++;
        if (written.ok) journal.noteWrite(step, written.replayed);
        if (request.atomic && written.ok && written.not_undoable) fatal = notUndoable(write.tool, written.not_undoable);
        return written;
      } catch (thrown) {
        fatal = toFailure(thrown).error;
        return { ok: false, error: fatal };
      }
    };

    const result = await pipeline.run(step.request, { page: step.page, write, approve });
    if (!result.ok && UNCATCHABLE.includes(result.error.code)) fatal ??= result.error;
    if (fatal) throw toThrown(fatal);
    for (const warning of (result.ok && result.warnings) || []) warnings.add(`${step.request.tool}: ${warning}`);
    if (result.ok && result.next_page !== undefined && !step.isList && !isWrite)
      warnings.add(`${step.request.tool}: call gave only one page. items goes through all of them.`);
    return toAnswer(result, isWrite);
  }

  for (;;) {
    const ending = await execute(pipeline, request.code, journal.start, { perform, onAnswer: journal.add });
    const first = held.get(ending.error?.held);
    const error = first ? await askPerson(attempt, first).catch((thrown) => toFailure(thrown).error) : ending.error;
    if (!first || error) return { ...ending, error, warnings: [...warnings].slice(0, MAX_WARNINGS) };
  }
}

/** Asks about `first` and every later call that needs a person. A run that is sent again asks the same question. */
async function askPerson(attempt: Attempt, first: Held): Promise<undefined> {
  const { pipeline, journal } = attempt;
  const asked = journal.asked?.ids[0] === first.id ? journal.asked : await listHeld(attempt, first);
  if (asked !== journal.asked) await journal.save({ asked });
  await pipeline.approve("The script", asked.question);
  await journal.save({ granted: asked.ids });
}

async function listHeld({ pipeline, request, journal, source }: Attempt, first: Held): Promise<Listed> {
  const { planned } = await preview(pipeline, request.code, journal.start, journal.find);
  const later = planned.flatMap(({ held }) =>
    held && held.id !== first.id && !journal.granted.has(held.id) ? held : [],
  );
  const all = [first, ...later];
  const warnings = new Set(all.flatMap(({ question }) => question.warnings ?? []));
  const other_writes = planned.flatMap(({ tool, args, held }) => (held ? [] : { tool, args }));
  warnings.add(`The script chose these from data that it read from ${new Date(journal.start.now).toISOString()} on.`);
  const calls = all.flatMap((each) => each.question.calls);
  const question = { calls, warnings: [...warnings], script: { code: source.masked(), other_writes } };
  return { ids: all.map(({ id }) => id), question };
}

const notUndoable = (tool: string, reason: string) =>
  failure("NOT_UNDOABLE", `The run is atomic, and ${tool} cannot be undone: ${reason}`, "Send it without atomic.")
    .error;
