import { ToolrailError } from "@toolrail/error-shape";
import type { Pipeline, Question } from "@toolrail/gateway";
import { checkEffect, type Held, MAX_WRITES, toAnswer, toHeld, tooManyWrites } from "./calls.ts";
import { type Answer, type Ending, execute, type Step } from "./execute.ts";
import { PLACEHOLDER, type Start } from "./guest.ts";

/** A call that a dry run did not make. */
export type Planned = Step["request"] & { held?: Held };

/** Executes a script with real reads, and lists the writes that would follow. `known` answers the calls already made. */
export async function preview(
  pipeline: Pipeline,
  code: string,
  start: Start,
  known?: (step: Step) => Answer | undefined,
): Promise<Ending & { planned: Planned[] }> {
  const planned: Planned[] = [];

  async function perform(step: Step): Promise<Answer> {
    const { request, page } = step;
    const isWrite = known?.(step) ?? (await checkEffect(pipeline, step));
    if (typeof isWrite !== "boolean") return isWrite;
    let held: Held | undefined;
    const approve = async (question: Question) => {
      held = toHeld(step, question);
      if (!isWrite) throw new ToolrailError("CONFIRMATION_REQUIRED", "This read needs a person", "Run the script.");
    };
    // Arguments that depend on an earlier write cannot be checked yet.
    if (!JSON.stringify(request).includes(PLACEHOLDER)) {
      const result = await pipeline.run({ ...request, dry_run: isWrite }, { page, approve });
      if (isWrite ? !result.ok : !held) return toAnswer(result, false);
    }
    await step.turn();
    if ((isWrite || held) && planned.push({ ...request, held }) > MAX_WRITES) throw tooManyWrites();
    return { is_unknown: true, ...(isWrite && { is_write: true }) };
  }

  return { ...(await execute(pipeline, code, start, { perform })), planned };
}
