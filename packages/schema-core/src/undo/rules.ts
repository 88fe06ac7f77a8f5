import type { Outcome, Reply } from "../interfaces.ts";
import type { Args, Binding, Tool } from "../tool.ts";
import type { CallTemplate, Undo } from "../undo.ts";
import type { BeforeWrite, ExistingObjects, Members, Snapshot, StoredCall, UndoPlan } from "./plan.ts";

/** A write that has just succeeded. `args` includes the tool's pinned arguments. */
export type CompletedWrite<Kind extends Binding = Binding> = {
  tool: Tool<Kind>;
  args: Args;
  reply: Reply;
  before?: BeforeWrite;
};

/** The fields of a ledger record that undo rules can read. `parent` is the id of its batch. */
export type RecordedWrite = {
  id: string;
  caller: string;
  tool: string;
  parent?: string;
  state: string;
  created_at: number;
  args?: unknown;
  inverse?: { impossible?: string };
};

/** A write in the ledger, by any caller, that is or may be in effect. */
export type OtherWrite = { record: RecordedWrite; tool: Tool; args: Args; plan: UndoPlan };

/** A plan for one write. With `impossible`, the write cannot be undone, but a replay can still check its object. */
export type DerivedPlan = UndoPlan & { impossible?: string };

/** What the gateway offers to undo rules. Every read goes through its policy, and never through its cache. */
export type UndoContext = {
  /** Finds a tool by name, even one that is hidden from callers. */
  findTool(name: string): Promise<Tool | undefined>;
  /** Resolves the references in one of `writer`'s templates. Throws if a value is missing or invalid. */
  resolveCall(writer: Tool, template: CallTemplate, roots: Record<string, unknown>): Promise<StoredCall>;
  /** Prepares a call for storage in a plan. */
  storeCall(tool: Tool, args: Args): Promise<StoredCall>;
  /** Runs a read, and throws if it fails. `page` is an earlier reply's `next_page`. */
  read(call: StoredCall, page?: unknown): Promise<Reply>;
  /** Reads an object that may not exist. With `retryMissing`, a "not found" is confirmed by a second read. */
  readBack(call: StoredCall, options?: { retryMissing?: boolean }): Promise<Snapshot>;
  /** The writes between two ids, newest first, back to the time `since`. A batch appears as its operations. */
  otherWrites(range: { after?: string; before?: string; since?: number }): AsyncIterable<OtherWrite>;
  /** The same object throughout a request. Use it as the key of a `WeakMap`, for what a batch's writes can share. */
  request: object;
  /** The time by the ledger's clock, in milliseconds. */
  now(): Promise<number>;
};

/**
 * What an executor knows about undoing writes of its kind. Without these rules, only declared inverses work. The gateway
 * stores the plan, compares the object with it, applies the policy and sends the inverse.
 */
export type UndoRules<Kind extends Binding = Binding> = {
  /** Checks one of the source's guesses against a finished write. Throws the reason if the guess was wrong. */
  derive(
    context: UndoContext,
    guess: Exclude<Undo, { kind: "declared" }>,
    write: CompletedWrite<Kind>,
  ): Promise<DerivedPlan>;
  /** Reads a write's object before the write, if the guess needs more than one plain read. */
  readBefore?(
    context: UndoContext,
    guess: Exclude<Undo, { kind: "declared" }>,
    write: { tool: Tool<Kind>; args: Args },
  ): Promise<Snapshot>;
  /** The read that shows a person what a write would act on. Without it, the read of the write's `undo` is used. */
  findTarget?(context: UndoContext, tool: Tool<Kind>, args: Args): Promise<StoredCall | undefined>;
  /** Reads a list in the form of its plan's `left`. Needed if `derive` returns plans with `members`. */
  readMembers?(context: UndoContext, read: StoredCall, members: Members): Promise<Snapshot>;
  /** Returns the search to run before a create that could match an existing object. Its result is `before.existing`. */
  planExistingSearch?(
    context: UndoContext,
    tool: Tool<Kind>,
    args: Args,
  ): (() => Promise<ExistingObjects | undefined>) | undefined;
  /** Throws if a declared inverse would delete an object that is older than the write. Returns the plan's `is_own`. */
  checkDeclared?(
    inverse: Tool<Kind>,
    plan: UndoPlan & { call: StoredCall },
    write: CompletedWrite,
  ): boolean | undefined;
  /**
   * Finds what else the inverse would destroy. A `conflict` refuses the undo, and `doubts` make it ask a person.
   * `is_independent` says that it would take nothing that the rest of its batch wrote.
   */
  assess?(
    context: UndoContext,
    inverse: Tool<Kind>,
    plan: UndoPlan & { call: StoredCall },
    write: RecordedWrite,
  ): Promise<{ conflict?: string; doubts?: string[]; is_independent?: boolean }>;
  /** Needed if `derive` returns plans with `restore`, whose arguments are not known until the undo. */
  restore?: {
    /** The arguments to show to the person who is asked to confirm the undo. */
    preview(tool: Tool<Kind>, plan: RestorePlan): Args;
    /** Restores the fields. Unless `isRepair` is set, `send` fails if the object has changed since it was checked. */
    run(
      context: UndoContext,
      tool: Tool<Kind>,
      plan: RestorePlan,
      send: (args: Args, isRepair: boolean) => Promise<Outcome>,
    ): Promise<Outcome>;
  };
};

/** A plan that restores an update's fields. */
export type RestorePlan = Required<Pick<UndoPlan, "call" | "read" | "restore">> & Pick<UndoPlan, "left">;
