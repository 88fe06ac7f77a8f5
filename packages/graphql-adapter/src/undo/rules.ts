// Checks a guessed inverse against the finished mutation, by reading its object back.
import { isRecord, valueAt, viewSchema } from "@toolrail/error-shape";
import type { Args, CallTemplate } from "@toolrail/schema-core";
import { wholeInput } from "@toolrail/schema-core/calls";
import {
  type CompletedWrite,
  changedFields,
  type DerivedPlan,
  isDifferentObject,
  isEqual,
  isMasked,
  referencedPaths,
  type UndoContext,
  type UndoRules,
} from "@toolrail/schema-core/undo";
import type { GraphqlBinding } from "../binding.ts";
import { setAt } from "./set-at.ts";

/** How far the server's clock may be behind ours before a new object counts as an old one. */
const MAX_CLOCK_SKEW_MS = 60_000;
/** Input objects that only hold new values. Others, such as `_inc` or `connect`, say how to change something. */
const CONTAINER = /(^_?set|input|patch|data|attributes|changes|values)$/i;

type Write = CompletedWrite<GraphqlBinding>;

/** The undo rules for mutations that create or update one object. */
export const graphqlUndoRules: UndoRules<GraphqlBinding> = {
  async derive(context, guess, write) {
    if (write.reply.partial) throw new Error("it reported errors, so what it changed is not known");
    const roots = { $args: write.args, $result: write.reply.data, $before: write.before?.data };
    const resolve = (template: CallTemplate) => context.resolveCall(write.tool, template, roots);
    const read = await resolve(guess.read);
    const { data: left } = await context.readBack(read);
    if (!isRecord(left)) throw new Error("reading it back did not show its object");

    if (guess.kind === "create") {
      const impossible = await whyNotNew(context, write, { read, left });
      if (impossible || !guess.inverse) return { read, left, impossible: impossible ?? "the API cannot delete it" };
      return { call: await resolve(guess.inverse), read, left };
    }

    const was = write.before?.data;
    if (!isRecord(was))
      throw new Error(`it could not be read beforehand${write.before?.fault ? `: ${write.before.fault}` : ""}`);
    if (isDifferentObject(was, left)) throw new Error("reading it back did not show the object that was changed");
    const watch = (fields: string[]) => fields.map((field) => ({ path: [field], was: was[field] }));
    try {
      const { args, fields } = planRestore(write, guess.read, was, left);
      const call = await resolve({ tool: write.tool.name, args });
      if (isMasked(fields.map((field) => was[field]))) throw new Error("a value that its inverse needs is masked");
      return { call, read, left, watched: watch(fields) };
    } catch (reason) {
      // A replay can still be checked against what changed.
      return { read, left, watched: watch(changedFields(was, left)), impossible: (reason as Error).message };
    }
  },
};

/** GraphQL has no status for "created", and some creates hand back an object that was there already. */
async function whyNotNew(context: UndoContext, { args }: Write, { read, left }: DerivedPlan) {
  if (Object.keys(args).some((name) => /conflict|upsert/i.test(name))) return "it may have updated an existing object";
  const now = await context.now();
  const [, created] = Object.entries(left ?? {}).find(([name]) => /^(created|inserted)(_?(at|on))?$/i.test(name)) ?? [];
  // A time with no zone could be hours off.
  const slack = /(Z|[+-]\d\d:?\d\d)$/.test(String(created)) ? MAX_CLOCK_SKEW_MS : 24 * 3_600_000;
  if (typeof created === "string" && Date.parse(created) < now - slack) return "its object is older than the write";
  for await (const { plan } of context.otherWrites({ since: now - slack })) {
    if (plan.read?.tool === read?.tool && isEqual(plan.read?.args, read?.args) && isEqual(plan.left, left))
      return "an earlier write gave the same object";
  }
  return undefined;
}

/** The update's own arguments with the old value in place of each new one, and the fields that they would overwrite. */
function planRestore({ tool, args: sent }: Write, read: CallTemplate, was: Args, left: Args) {
  const { request } = tool.binding;
  const skipped = ["clientMutationId", typeof request === "string" ? "" : request.fields?.argument];
  const keys = referencedPaths(read.args, "$args").map((path) => path.map(String));
  const args: Args = {};
  const fields: string[] = [];
  for (const path of keys) setAt(args, path, { $from: `$args.${path.join(".")}` });

  /** Where the object shows an input's value: in the field of that name, or for `bedId` in the id of `bed`. */
  function locate(name: string): [string, ...string[]] | undefined {
    const relation = name.replace(/(_id|Id|ID)$/, "");
    if (Object.hasOwn(was, name)) return [name];
    return Object.hasOwn(was, relation) ? [relation, "id"] : undefined;
  }

  function restore(path: string[], place: [string, ...string[]]): void {
    setAt(args, path, was[place[0]] === null ? null : { $from: `$before.${place.join(".")}` });
    fields.push(place[0]);
  }

  function walk(values: Args, parents: string[]): void {
    const view = parents.reduce((inner, name) => inner.child(name), viewSchema(wholeInput(tool)));
    for (const name of view.keys()) {
      const [path, value, place] = [[...parents, name], values[name], locate(name)];
      if (skipped.includes(name) || keys.some((key) => isEqual(key, path))) continue;
      const now = place && valueAt(left, place);
      const isInputObject = view.child(name).keys().length > 0;
      if (value === undefined) {
        // An update that replaces its object clears the fields that it leaves out.
        if (place && !isInputObject && now == null && valueAt(was, place) != null) restore(path, place);
      } else if (isRecord(value) && isInputObject) {
        const holdsKey = keys.some((key) => isEqual(key.slice(0, path.length), path));
        if (!holdsKey && !CONTAINER.test(name)) throw new Error(`the old value of ${name} cannot be written back`);
        walk(value, path);
      } else if (!place) throw new Error(`the old value of ${name} cannot be read`);
      // Servers trim text and rewrite dates, so text need not read back exactly.
      else if (isEqual(value, now) || (typeof now === "string" && typeof value !== "object")) restore(path, place);
      else throw new Error(`${name} is written in one form and read in another`);
    }
  }

  walk(sent, []);
  return { args, fields };
}
