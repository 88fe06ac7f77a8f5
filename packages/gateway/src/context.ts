import { checkOptions } from "@toolrail/error-shape";
import type { Catalog } from "@toolrail/schema-core/catalog";
import type { Cipher } from "@toolrail/schema-core/secrets";
import { askOnce } from "./credentials.ts";
import { emitEvents, notify } from "./middleware/events.ts";
import { resolveAdvice } from "./middleware/resolve-advice.ts";
import type { GatewayOptions } from "./options.ts";
import { CONTEXT, SETTINGS } from "./options.ts";
import { withRunner } from "./pipeline/script.ts";
import { DEFAULT_STAGES, forPretest } from "./pipeline/stages.ts";
import type { RequestContext } from "./pipeline/types.ts";
import type { Policy } from "./policy.ts";
import { maskQuestion, protectStores } from "./secrets/stores.ts";
import { createTracker } from "./secrets/tracker.ts";
import { selectTools } from "./selection.ts";
import type { Stores } from "./stores/types.ts";
import type { Context, Result } from "./types.ts";

/** A gateway's options, with the defaults filled in. */
export type GatewayParts = GatewayOptions & { stores: Stores; cipher: Cipher };

/** Runs `handle` in a new request context, and then reports the secrets that the request came across. */
export async function withRequestContext<Data>(
  parts: GatewayParts,
  given: Context = {},
  handle: (context: RequestContext) => Promise<Result<Data>>,
): Promise<Result<Data>> {
  checkOptions(given, CONTEXT, "context");
  const { pretest, onSecrets, ...options } = given;
  const context = await createRequestContext(parts, options);
  try {
    return await handle(pretest ? forPretest(context) : context);
  } finally {
    if (onSecrets) notify(() => context.secrets.isHolding() && onSecrets(context.secrets.found()));
  }
}

/** Reads the settings now. Each tool and credential is resolved at its first use, and kept until the request ends. */
async function createRequestContext(parts: GatewayParts, given: Context): Promise<RequestContext> {
  const { caller = "local", policy, selection, confirm, ...passedOn } = given;
  const { credentials, onEvent, advice } = parts;
  const middleware = [...(parts.middleware ?? []), ...(advice?.cli ? [resolveAdvice] : [])];
  const settings = (await parts.settings?.()) ?? {};
  checkOptions(settings, SETTINGS, "settings");
  const policies = ([] as Policy[]).concat(settings.policy ?? [], policy ?? []);
  const catalog = cacheLookups(
    selection === undefined ? parts.catalog : selectTools(parts.catalog, selection, settings),
  );
  const secrets = createTracker(catalog, parts.cipher);
  return {
    caller,
    selection,
    settings,
    policies,
    callerPolicies: policies,
    catalog,
    library: parts.library,
    executors: parts.executors,
    runScript: withRunner(parts.runScript),
    credential: askOnce(credentials ?? ((variable) => process.env[variable]), caller),
    hasCredentialProvider: credentials !== undefined,
    advice: {
      cli: advice?.cli ?? false,
      credentials:
        advice?.credentials ?? (credentials ? "in this program's credential provider" : "in the environment"),
    },
    secrets,
    stores: protectStores(parts.stores, secrets),
    confirm: confirm && (async (question) => confirm(await maskQuestion(secrets, question))),
    middleware: onEvent ? [emitEvents(onEvent), ...middleware] : middleware,
    stages: DEFAULT_STAGES,
    eventFields: {},
    ...passedOn,
  };
}

/** A view of `catalog` that looks each tool up once, so that a request never sees two versions of it. */
function cacheLookups(catalog: Catalog): Catalog {
  const found = new Map<string, ReturnType<Catalog["lookup"]>>();
  const lookup: Catalog["lookup"] = (name, options) => {
    const key = `${options?.isInner ? "inner" : "offered"} ${name}`;
    const tool = found.get(key) ?? catalog.lookup(name, options);
    found.set(key, tool);
    return tool;
  };
  // Each method is called on the catalog itself, which may be an instance of a class with private fields.
  return {
    lookup,
    search: (query, options) => catalog.search(query, options),
    list: (options) => catalog.list(options),
    names: (namespace) => catalog.names(namespace),
    namespaces: () => catalog.namespaces(),
    problems: () => catalog.problems(),
  };
}
