import { isUtf8 } from "node:buffer";
import { STATUS_CODES } from "node:http";
import { join } from "node:path";
import { ToolrailError } from "@toolrail/error-shape";
import { type Args, type Outcome, toPlainJson } from "@toolrail/schema-core";
import type { Relayed } from "@toolrail/schema-core/http";
import * as v from "valibot";
import type { Handlers } from "../binding.ts";
import { openCollection } from "../read/collection.ts";
import { type Lists, readList } from "../read/lists.ts";
import { hookTexts } from "../read/schema.ts";
import { type CallSchema, type Fetched, type SchemaOptions, withSchema } from "../sandbox/schema-sandbox.ts";
import { digestOf } from "../tools/tool.ts";
import type { FetchProxy } from "./fetch-proxy.ts";
import { type Struct, toFetchRequest, toText } from "./request.ts";

const values = v.nullish(v.record(v.string(), v.unknown()));
const anything = v.optional(v.unknown());
const request = v.object({ url: v.nullish(v.string()), headers: values, body: anything, queryParams: values });
const changedRequest = v.object({ struct: v.nullish(request, {}) });
const result = v.object({
  struct: v.nullish(v.object({ status: anything, messages: anything, data: anything }), {}),
  response: anything,
});

/** The result of a tool's hooks: the API's outcome, their own data, or the messages of a failure. */
export type HookResult = { outcome: Outcome } | { data: unknown } | { messages: unknown };

/** One call's hooks and their inputs. `onReply` receives a successful reply before `postRequest` runs. */
export type HookCall = {
  handlers: Handlers;
  struct: Struct;
  args: Args;
  proxy: FetchProxy;
  onReply(outcome: Outcome): void;
};

/** Runs a tool's hooks around its request, in a new sandbox. Throws `SandboxError`. */
export async function runHooks(call: HookCall, options: SchemaOptions): Promise<HookResult> {
  const { source, lists } = await readCode(call.handlers, options);
  const fetch: SchemaOptions["fetch"] = (request) => call.proxy.send(request).then(toFetched);
  return withSchema(source, { ...options, fetch }, async (callSchema) => {
    await callSchema("handlers", { lists }, hookTexts);
    return runInOrder(call, callSchema);
  });
}

async function runInOrder(
  { handlers, args, proxy, onReply, ...call }: HookCall,
  callSchema: CallSchema,
): Promise<HookResult> {
  const { userParams, otherNames } = namedForSchema(toPlainJson(args), handlers);
  // Schemas look for their arguments both in `payload` and in `payload.userParams`, whichever hook they are.
  const hidden = { ...userParams, ...otherNames, userParams, serverParams: proxy.placeholders };
  const has = (hook: string) => handlers.hooks.includes(hook);
  const run = <Format extends v.GenericSchema>(hook: string, input: object, format: Format) =>
    callSchema("hook", { tool: handlers.tool, hook, input, hidden }, format);
  const fresh = { status: true, messages: [], data: null, dataAsString: null };

  let { struct } = call;
  if (has("preRequest")) {
    const changed = await run("preRequest", { struct: toPlainJson(struct), payload: userParams }, changedRequest);
    struct = withChanges(struct, changed.struct);
  }

  let data: unknown;
  if (has("executeRequest")) {
    const payload = { ...toPlainJson(struct), userParams, serverParams: proxy.placeholders };
    const { struct: ended, response = ended.data } = await run("executeRequest", { struct: fresh, payload }, result);
    if (ended.status === false) return { messages: ended.messages };
    data = response;
  } else {
    const { outcome } = await proxy.send(toFetchRequest(struct));
    if (!outcome.ok || !has("postRequest")) return { outcome };
    onReply(outcome);
    data = outcome.data;
  }
  if (!has("postRequest")) return { data };

  const input = { response: data ?? null, struct: { ...toPlainJson(struct), ...fresh }, payload: userParams };
  const { struct: ended, response = data } = await run("postRequest", input, result);
  return ended.status === false ? { messages: ended.messages } : { data: response };
}

function namedForSchema(args: Args, { names }: Handlers): { userParams: Args; otherNames: Args } {
  const named = (from: number, to?: number) =>
    Object.fromEntries(
      Object.entries(args).flatMap(([argument, value]) =>
        (names[argument] ?? []).slice(from, to).map((name) => [name, value]),
      ),
    );
  return { userParams: named(0, 1), otherNames: named(1) };
}

function withChanges(struct: Struct, { url, headers, body, queryParams }: v.InferOutput<typeof request>): Struct {
  const changed = { ...struct, url: url || struct.url, headers: headers ?? struct.headers, body: body ?? struct.body };
  if (!queryParams || !URL.canParse(changed.url)) return changed;
  const address = new URL(changed.url);
  const kept = [...address.searchParams].filter(([name]) => !Object.hasOwn(queryParams, name));
  const added = Object.entries(queryParams).map(([name, value]): [string, string] => [name, toText(value)]);
  address.search = new URLSearchParams([...kept, ...added]).toString();
  return { ...changed, url: address.href };
}

async function readCode({ path, entry, digest, lists }: Handlers, { limits }: SchemaOptions) {
  const collection = openCollection(path);
  const source = collection.read(entry) ?? "";
  if (digestOf(source) !== digest) {
    throw new ToolrailError("HANDLER_FAILED", "The schema has changed since this tool was loaded", "Call again.");
  }
  const read: Lists = {};
  for (const { reference, entry } of lists) {
    const module = { file: join(collection.folder, entry), source: collection.read(entry) ?? "", limits };
    read[reference.ref] = await readList(module, reference);
  }
  return { source, lists: read };
}

function toFetched({ outcome, raw }: Relayed): Fetched {
  if (!raw) return { error: outcome.ok ? "The reply was lost" : outcome.error.message };
  const { status, headers } = raw;
  const encoding = isUtf8(raw.body) ? "utf8" : "base64";
  const body = Buffer.from(raw.body).toString(encoding);
  const mayBeRounded = outcome.ok && typeof outcome.data === "object" && encoding === "utf8" && /\d{16}/.test(body);
  const statusText = STATUS_CODES[status] ?? "";
  return {
    status,
    statusText,
    headers,
    body,
    encoding,
    ...(mayBeRounded && { exactJson: JSON.stringify(outcome.data) }),
  };
}
