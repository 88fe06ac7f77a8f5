import { toFailure } from "@toolrail/error-shape";
import type { Namespace } from "@toolrail/schema-core";
import { describe, list, type SearchRequest, search } from "./browse.ts";
import { call } from "./call.ts";
import type { Description, Hit, Listed } from "./cards.ts";
import { unknownToken } from "./continue.ts";
import { memoryContinuations } from "./stores/continuations.ts";
import type { CallRequest, Context, GatewayOptions, Result, Scope } from "./types.ts";

/** Search, then call. No method throws: each failure comes back in the one error shape. */
export type Gateway = {
  search(request: SearchRequest, context?: Context): Promise<Result<Hit[]>>;
  list(request: { namespace?: string; limit?: number }, context?: Context): Promise<Result<Listed[]>>;
  describe(tool: string, context?: Context): Promise<Result<Description>>;
  call(request: CallRequest, context?: Context): Promise<Result>;
  /** `call`, for reads only. */
  read(request: CallRequest, context?: Context): Promise<Result>;
  /** Reads on from a result's `next` token. It never repeats a write. */
  next(token: string, context?: Context): Promise<Result>;
  namespaces(context?: Context): Promise<Result<Namespace[]>>;
};

/** Puts a gateway together from its parts. */
export function createGateway(options: GatewayOptions): Gateway {
  const parts = {
    credentials: (variable: string) => process.env[variable],
    continuations: memoryContinuations(),
    ...options,
  };
  const door =
    <Request, Data>(run: (scope: Scope, request: Request) => Promise<Result<Data>>) =>
    (request: Request, { caller = "local", ...context }: Context = {}) =>
      run({ ...parts, ...context, caller }, request).catch(toFailure);

  return {
    search: door(search),
    list: door(list),
    describe: door(describe),
    call: door(call),
    read: door((scope, request: CallRequest) => call(scope, request, { isReadOnly: true })),
    next: door(next),
    namespaces: (context) => door(namespaces)(undefined, context),
  };
}

async function next(scope: Scope, token: string): Promise<Result> {
  const continuation = await scope.continuations.get(scope.caller, token);
  if (!continuation) return unknownToken();
  if (continuation.kind === "part") return continuation.result;
  if (continuation.kind === "list") return list(scope, continuation);
  return call(scope, continuation.request, { isReadOnly: true, page: continuation.page });
}

async function namespaces(scope: Scope): Promise<Result<Namespace[]>> {
  return { ok: true, data: await scope.catalog.namespaces() };
}
