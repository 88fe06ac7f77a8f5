import { checkOptions, toFailure } from "@toolrail/error-shape";
import { createGuard, type Entry, type HistoryQuery } from "@toolrail/idempotency";
import type { Namespace, Passage, Prompt } from "@toolrail/schema-core/catalog";
import { resolvePath } from "@toolrail/schema-core/files";
import { type Cipher, createCipher, homeKeys } from "@toolrail/schema-core/secrets";
import { batch } from "./batch/batch.ts";
import type { BatchRequest } from "./batch/request.ts";
import { definitions, describe, list, type SearchRequest, search } from "./browse.ts";
import { call } from "./call.ts";
import type { Definition, Description, Hit, Listed } from "./cards.ts";
import { unknownToken } from "./continue.ts";
import * as reading from "./library.ts";
import {
  type Answer,
  answer,
  callable,
  find,
  grades,
  history,
  type KeptGrade,
  type Pending,
  pending,
  resolve,
  waiting,
} from "./operator.ts";
import { CONTEXT, OPTIONS, SETTINGS } from "./options.ts";
import { maskQuestion, protectStores } from "./secrets/stores.ts";
import { createTracker, type SecretTracker } from "./secrets/tracker.ts";
import { namespacesWith, narrowed } from "./selection.ts";
import { type SourceStatus, sources } from "./sources.ts";
import { visibleTo } from "./steps/policy.ts";
import type { Approval } from "./stores/approvals.ts";
import { memoryStores } from "./stores/memory.ts";
import type { CallRequest, Context, GatewayOptions, Result, Scope } from "./types.ts";
import { undo } from "./undo/undo.ts";

type Door<Request, Data = unknown> = (request: Request, context?: Context) => Promise<Result<Data>>;

/** Search, then call. No method throws: each failure comes back in the one error shape. */
export type Gateway = {
  search: Door<SearchRequest, Hit[]>;
  list: Door<{ namespace?: string; limit?: number }, Listed[]>;
  describe: Door<string, Description>;
  /** For a door that offers tools one by one: the first `limit` that the caller can see, or just `tool`. Never cut. */
  definitions: Door<{ tool: string } | { limit: number }, Definition[]>;
  call: Door<CallRequest>;
  /** `call`, for reads only. */
  read: Door<CallRequest>;
  /** Reads on from a result's `next` token. It never repeats a write. */
  next: Door<string>;
  batch: Door<BatchRequest>;
  /** Undoes one of the caller's own writes or batches, by its `write_id`. */
  undo: Door<string>;
  namespaces(context?: Context): Promise<Result<Namespace[]>>;
  sources(context?: Context): Promise<Result<SourceStatus[]>>;
  /** The catalog's Markdown files, and its schema files' prompts. */
  library: {
    search: Door<{ query: string; limit?: number }, Passage[]>;
    documents(context?: Context): Promise<Result<string[]>>;
    read: Door<string, string>;
    prompts(context?: Context): Promise<Result<Prompt[]>>;
    fillPrompt: Door<{ name: string; args?: Record<string, string> }, string>;
  };
  /** A new tracker, for code that stores or shows calls itself and must keep their secrets out. */
  secrets(): SecretTracker;
  /** A person's side, across all callers. Never hand these to a model. */
  operator: {
    /** With `whole`, the reply is not cut into parts, and has no `next`. */
    history: Door<HistoryQuery & { whole?: boolean }, Entry[]>;
    /** One write, whoever made it. */
    find: Door<{ write_id: string }, Entry>;
    resolve: Door<{ write_id: string; outcome?: string }, Entry>;
    grades: Door<{ namespace?: string }, KeptGrade[]>;
    /** Whether a tool could run, whatever its grade and arguments. It finds excluded tools too, as an undo does. */
    callable: Door<{ tool: string }, never>;
    /** The requests that wait for a person, oldest first, or one of them. */
    waiting: Door<{ id?: string }, Pending[]>;
    /** `waiting`, with the secrets by which a door knows an answer for its own. Never show these. */
    pending: Door<{ id?: string }, Approval[]>;
    answer: Door<Answer, Pending & { granted: boolean }>;
  };
};

/** Puts a gateway together from its parts. Throws `INVALID_CONFIG` for an option that it does not know. */
export function createGateway(options: GatewayOptions): Gateway {
  checkOptions(options, OPTIONS, "options");
  const {
    executors,
    library,
    onEvent,
    credentials = (variable) => process.env[variable],
    stores: bareStores = memoryStores(),
    cipher = options.stores ? defaultCipher() : createCipher(),
  } = options;
  const trackSecrets = () => createTracker(options.catalog, cipher);

  async function scopeFor(given: Context = {}): Promise<Scope> {
    checkOptions(given, CONTEXT, "context");
    const { caller = "local", policy, ...context } = given;
    const settings = (await options.settings?.()) ?? {};
    checkOptions(settings, SETTINGS, "settings");
    const policies = [settings.policy, policy].flat().filter((each) => each !== undefined);
    const secrets = trackSecrets();
    const stores = protectStores(bareStores, secrets);
    const guard = createGuard({ ...settings.repeat_guard, store: stores.guard });
    const { selection } = context;
    const catalog = selection === undefined ? options.catalog : narrowed(options.catalog, selection, settings);
    const parts = { catalog, library, executors, onEvent, credentials, stores, secrets };
    const ask = context.confirm;
    const confirm: Context["confirm"] = ask && (async (question) => ask(await maskQuestion(secrets, question)));
    return { ...context, ...parts, confirm, settings, policies, guard, caller, noted: {} };
  }
  const door =
    <Request, Data>(run: (scope: Scope, request: Request) => Promise<Result<Data>>): Door<Request, Data> =>
    (request, context) =>
      scopeFor(context)
        .then((scope) => run(scope, request).finally(() => reportSecrets(scope)))
        .catch(toFailure);

  return {
    secrets: trackSecrets,
    search: door(search),
    list: door(list),
    describe: door(describe),
    definitions: door(definitions),
    call: door(call),
    read: door((scope, request: CallRequest) => call(scope, request, { isReadOnly: true })),
    next: door(next),
    batch: door(batch),
    undo: door(undo),
    namespaces: (context) => door(namespaces)(undefined, context),
    sources: (context) => door(sources)(undefined, context),
    library: {
      search: door(reading.searchDocs),
      documents: (context) => door(reading.documents)(undefined, context),
      read: door(reading.readDocument),
      prompts: (context) => door(reading.prompts)(undefined, context),
      fillPrompt: door(reading.fillPrompt),
    },
    operator: {
      history: door(history),
      find: door(find),
      resolve: door(resolve),
      grades: door(grades),
      callable: door(callable),
      waiting: door(waiting),
      pending: door(pending),
      answer: door(answer),
    },
  };
}

function defaultCipher(): Cipher {
  const home = resolvePath(process.env.TOOLRAIL_HOME || "~/.toolrail", ".");
  return createCipher(homeKeys(home, (variable) => process.env[variable]));
}

function reportSecrets({ secrets, onSecrets }: Scope): void {
  try {
    if (onSecrets && secrets.isHolding()) onSecrets(secrets.found());
  } catch {
    // A broken listener must not hide the result of a call that has happened.
  }
}

async function next(scope: Scope, token: string): Promise<Result> {
  const continuation = await scope.stores.continuations.get(scope.caller, token);
  if (!continuation) return unknownToken();
  if (continuation.kind === "part") return continuation.result;
  if (continuation.kind === "list") return list(scope, continuation);
  if (continuation.kind === "history") return history(scope, continuation.query);
  return call(scope, continuation.request, { isReadOnly: true, page: continuation.page });
}

/** With only the tools that this caller can see. */
async function namespaces(scope: Scope): Promise<Result<Namespace[]>> {
  const accept = visibleTo(scope);
  return { ok: true, data: await (accept ? namespacesWith(scope.catalog, accept) : scope.catalog.namespaces()) };
}
