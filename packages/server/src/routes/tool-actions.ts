// The console's actions for the catalog: browsing, calls, grades, held changes and marks of untrusted text.
import { setImmediate as nextTurn } from "node:timers/promises";
import { isRecord, ToolrailError } from "@toolrail/error-shape";
import type { Definition, Listed, Question, Result } from "@toolrail/gateway";
import { exampleFor } from "@toolrail/schema-core";
import * as v from "valibot";
import type { Services } from "../services.ts";
import { action, auditor, flag, ok, optionalText, text } from "./action.ts";

const TOOLS_AT_ONCE = 250;

const BYTES = v.strictObject({ media_type: text, bytes: v.number(), base64: text });

const CALL = {
  tool: text,
  /** JSON text, so that no number is rounded on the way. */
  args: text,
  select: optionalText,
  dry_run: flag,
  idempotency_key: text,
  /** The page shows the tool as a read, so it is refused if it has become a write since. */
  is_read: flag,
  /** The person wants a write that repeats a recent one. */
  is_repeat: flag,
  /** The questions that the person has agreed to, as JSON text. */
  confirmed: v.optional(v.array(text), []),
};

export function toolActions({ gateway, home, log }: Services) {
  const audited = auditor(log);
  return {
    namespaces: action({}, (_, { context }) => gateway.namespaces(context)),
    sources: action({}, (_, { context }) => gateway.sources(context)),
    tools: action({ query: text, namespace: optionalText }, ({ query, namespace }, { context }) =>
      query.trim()
        ? (gateway.search({ query, namespace, limit: 30 }, context) as Promise<Result<Listed[]>>)
        : gateway.list({ namespace, limit: 50 }, context),
    ),
    definition: action({ tool: text }, async (which, { context }) => {
      const found = await gateway.definitions(which, context);
      return found.ok ? { ...found, data: found.data?.map(withExamples)[0] } : found;
    }),

    call: action(CALL, async ({ is_read, is_repeat = false, confirmed, idempotency_key, ...request }, who) => {
      // The question goes back to the page and is never queued, so no approval is left for a later call to use.
      const confirm = async (question: Question) => {
        if (confirmed.includes(JSON.stringify(question))) return true;
        const message = `${request.tool} needs your confirmation`;
        throw new ToolrailError("CONFIRMATION_REQUIRED", message, "Read it, then confirm it.", { question });
      };
      const context = { ...who.context, allowDuplicates: is_repeat, confirm };
      const result = await (is_read
        ? gateway.read(request, context)
        : gateway.call({ ...request, idempotency_key }, context));
      if (confirmed.length > 0) audited("confirm", who, { tool: request.tool }, result);
      return withWholeFile(result, (token) => gateway.next(token, who.context));
    }),
    next: action({ token: text }, ({ token }, { context }) => gateway.next(token, context)),

    /** One short row for every tool, graded or not. */
    grades: action({}, async (_, { context }) => {
      const scores = new Map((await home.database.stores.grades.list()).map(({ name, score }) => [name, score]));
      const rows: (Omit<Listed, "description" | "effect"> & { score?: number })[] = [];
      for (;;) {
        const page = await gateway.definitions(
          { limit: TOOLS_AT_ONCE, after: rows.at(-1)?.name, outlines: true },
          context,
        );
        if (!page.ok) return page;
        if (!page.data?.length) return ok(rows);
        for (const { name, grade, stale, disabled } of page.data)
          rows.push({ name, grade, stale, disabled, score: grade === "ungraded" ? undefined : scores.get(name) });
        // The server answers its other requests in between.
        await nextTurn();
      }
    }),
    grade: action({ tool: text }, async ({ tool }) => ok(await home.database.stores.grades.get([tool]))),

    changes: action({}, () => home.held()),
    accept: action({ id: text }, async ({ id }, who) => audited("accept", who, { id }, await home.accept([id]))),

    untrusted: action({}, () => gateway.operator.untrusted({})),
    clearUntrusted: action({ caller: text }, async ({ caller }, who) =>
      audited("clear_untrusted", who, { caller }, await gateway.operator.untrusted({ clear: caller })),
    ),
  };
}

/** Bytes come as base64, in parts that suit a model. A person gets all of them, as an image or as a file to save. */
async function withWholeFile(result: Result, readOn: (token: string) => Promise<Result>): Promise<Result> {
  if (!result.ok || !v.is(BYTES, result.data)) return result;
  const { data, truncated, ...rest } = result;
  let { next } = result;
  let { base64, ...facts } = data;
  for (let part = 1; next && part < (truncated?.parts ?? 1); part++) {
    const more = await readOn(next);
    if (!more.ok || !isRecord(more.data)) return result;
    base64 += more.data.base64;
    next = more.next;
  }
  const type = data.media_type.startsWith("image/") ? "image" : "file";
  return { ...rest, next, data: facts, content: [{ type, mimeType: data.media_type, data: base64 }] };
}

/** Adds an example of each argument, required or not. */
function withExamples(definition: Definition) {
  const { input, example } = definition;
  const examples = exampleFor({ input: { ...input, required: Object.keys(input.properties) } });
  return { ...definition, example: { ...examples, ...example } };
}
