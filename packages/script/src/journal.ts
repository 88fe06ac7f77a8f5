import { randomInt } from "node:crypto";
import { ToolrailError } from "@toolrail/error-shape";
import type { Question, SecretTracker } from "@toolrail/gateway";
import type { Session } from "@toolrail/idempotency";
import type { Answer, Step } from "./execute.ts";
import type { Start } from "./guest.ts";

const MAX_MEGABYTES = 32;
/** An approval covers its calls for as long as an unused one would last. */
const GRANT_MS = 60 * 60 * 1000;

/** The calls that one question to a person covers, by their ids. */
export type Listed = { ids: string[]; question: Question };

/** A call and its answer. */
type Answered = Pick<Step, "hash" | "repeat" | "writes"> & { answer: Answer };

/** One entry of the stored journal. `script` is the hash of the code that wrote it. */
type Entry = {
  script: string;
  at: number;
  start: Start;
  answers: Answered[];
  secrets: string[];
  asked?: Listed;
  granted?: string[];
};

export type Journal = ReturnType<typeof openJournal>;

const idOf = ({ hash, repeat }: Pick<Step, "hash" | "repeat">) => `${hash}:${repeat}`;
const valuesOf = ({ request }: Step) => Object.values(request.args ?? {});

export const newStart = (): Start => ({ now: Date.now(), seed: randomInt(1, 2 ** 31 - 1) });

/**
 * What a run needs to take the same path again: its clock, the answers that led to its writes, and what a person was asked.
 * A corrected script inherits the successful reads, but tries failed calls again and needs its own approval.
 */
export function openJournal(session: Session, script: string, secrets: SecretTracker) {
  const stored = session.journal as Entry[];
  const own = stored.filter((entry) => entry.script === script);
  const start = stored[0]?.start ?? newStart();
  const answers = new Map(own.flatMap((entry) => entry.answers.map((each) => [idOf(each), each.answer])));
  const inherited = new Map<string, Answered[]>();
  for (const each of stored.flatMap((entry) => (entry.script === script ? [] : entry.answers))) {
    if (each.answer.error) continue;
    inherited.set(each.hash, Object.assign(inherited.get(each.hash) ?? [], { [each.repeat]: each }));
  }
  const newWrites: unknown[][] = [];
  let replayed = 0;
  const savedSecrets = new Set(stored.flatMap((entry) => entry.secrets));
  secrets.add(savedSecrets);
  const granted = new Set(own.flatMap(({ at, granted = [] }) => (Date.now() - at < GRANT_MS ? granted : [])));
  let unsaved: Entry["answers"] = [];
  let isStarted = stored.length > 0;
  let characters = JSON.stringify(stored).length;

  /**
   * A fresh reply would show the earlier script's writes, and a correction would then make them again with other values.
   * It is still needed if the old one predates a replayed write, or if a new write names all that the read does.
   */
  function inherit(step: Step): Answer | undefined {
    const writes = Math.min(replayed, step.writes);
    const found = inherited.get(step.hash)?.find((each) => each?.repeat >= step.repeat && each.writes >= writes);
    const isChangedBy = (written: unknown[]) => valuesOf(step).every((value) => written.includes(value));
    return found && !newWrites.some(isChangedBy) ? found.answer : undefined;
  }

  return {
    start,
    granted,
    asked: own.findLast((entry) => entry.asked)?.asked,
    /** The answer that a step has already had. */
    find: (step: Step) => answers.get(idOf(step)) ?? inherit(step),
    /** How many writes of earlier attempts have been replayed. */
    replayed: () => replayed,
    noteWrite(step: Step, isReplayed: boolean): void {
      if (isReplayed) replayed++;
      else newWrites.push(valuesOf(step));
    },
    /** Keeps an answer. That of a write is not stored, since the ledger has it. */
    add({ hash, repeat, writes }: Step, answer: Answer): void {
      const id = idOf({ hash, repeat });
      if (!answers.has(id) && !answer.is_write) unsaved.push({ hash, repeat, writes, answer });
      answers.set(id, answer);
    },
    /** Stores all that is new. An answer is never cut, because a replay would then see other data. */
    async save(approval?: Pick<Entry, "asked" | "granted">): Promise<void> {
      if (isStarted && unsaved.length === 0 && !approval) return;
      const found = secrets.found().filter((secret) => !savedSecrets.has(secret));
      const entry: Entry = { script, at: Date.now(), start, answers: unsaved, secrets: found, ...approval };
      characters += JSON.stringify(entry).length;
      if (characters > MAX_MEGABYTES * 2 ** 20)
        throw new ToolrailError(
          "SCRIPT_FAILED",
          `The script read more than ${MAX_MEGABYTES} MB before a write`,
          "Read less in one run.",
        );
      await session.append(entry);
      for (const secret of found) savedSecrets.add(secret);
      for (const id of approval?.granted ?? []) granted.add(id);
      unsaved = [];
      isStarted = true;
    },
  };
}
