import { failure, toFailure } from "@toolrail/error-shape";
import { SendError } from "@toolrail/idempotency";
import type { Args, HttpTool, Reply } from "@toolrail/schema-core";
import { orThrow } from "../steps/execute.ts";
import type { Sighting } from "./calls.ts";
import { isEmpty, objectIn } from "./objects.ts";
import { type Restore, restoringArgs } from "./restore.ts";

type Means = {
  look(): Promise<Sighting>;
  /** A repair follows our own write, so it cannot be conditional on the version before that. */
  send(args: Args, isRepair: boolean): Promise<Reply>;
};

/** Sets an update's fields back, and leaves its object's other fields as they now stand. */
export async function setBack(tool: HttpTool, args: Args, restore: Restore, { look, send }: Means): Promise<Reply> {
  const { data: current } = await look().catch((error) => orThrow(toFailure(error)));
  // Without the object's other fields, a request that replaces it would clear them.
  if (current === undefined) {
    orThrow(failure("UPSTREAM_ERROR", "Nothing was undone, because the object was not found", "Undo it again later."));
  }
  const sendWith = async (more: string[]) => {
    const carried = [...restore.carried, ...more];
    return send(
      argsOrRefusal(() => restoringArgs(tool, args, { ...restore, carried }, current)),
      more.length > 0,
    );
  };
  const reply = await sendWith([]);

  // An API that clears the fields it is not sent has just done so to whatever others had put there.
  const { data: after = current } = await look().catch((): Sighting => ({}));
  const [was, now] = [objectIn(current).object, objectIn(after).object];
  const cleared = restore.bystanders.filter((field) => !isEmpty(was[field]) && isEmpty(now[field]));
  if (cleared.length === 0) return reply;
  return sendWith(cleared).catch(() => {
    const message = `Setting it back cleared ${cleared.join(", ")}, which could not be put back.`;
    throw new SendError("refused", failure("UNDO_FAILED", message, "Tell a person.").error);
  });
}

function argsOrRefusal(build: () => Args): Args {
  try {
    return build();
  } catch (error) {
    return orThrow(failure("NOT_UNDOABLE", toFailure(error).error.message, "Tell a person."));
  }
}
