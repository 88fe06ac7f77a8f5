// The server's actions, typed from their definitions, and the cache of what they answered.
import { QueryClient, useQuery } from "@tanstack/preact-query";
import type { Failure, ToolError } from "@toolrail/error-shape";
import type { Result } from "@toolrail/gateway";
import type { ConsoleActions } from "../routes/console-actions.ts";
import { NO_ANSWER, request } from "./session.ts";

const POLL_MILLISECONDS = 2000;
const BACKGROUND_MILLISECONDS = 60_000;
/** A live read is quick, so a slow one means a frozen server. Another read may go through a large catalog. */
const TIMEOUT_MILLISECONDS = { live: 10_000, other: 120_000 };

type Name = keyof ConsoleActions;
export type Input<Action extends Name> = Parameters<ConsoleActions[Action]>[0];
export type Answer<Action extends Name> = Awaited<ReturnType<ConsoleActions[Action]>>;
export type Data<Action extends Name> = NonNullable<Exclude<Answer<Action>, Failure>["data"]>;

export const queryClient = new QueryClient({
  // With no `gcTime`, a page never opens on an old answer.
  defaultOptions: { queries: { retry: false, networkMode: "always", gcTime: 0 } },
});

/** Asks again for all that is shown, except for costly reads. */
export const reloadAll = () =>
  queryClient.invalidateQueries({
    predicate: ({ observers }) => observers.some(({ options }) => !options.meta?.isCostly),
  });

/** Runs an action once. It waits as long as the server takes, since a write cannot be taken back by giving up. */
export function ask<Action extends Name>(action: Action, input: Input<Action>): Promise<Answer<Action>> {
  return request(`console/${action}`, { method: "POST", json: input }) as Promise<Answer<Action>>;
}

type ReadOptions = {
  /** Asks again while the tab is in view: every two seconds, or at this many milliseconds. */
  live?: boolean | number;
  /** Asks once a minute and no more often, for a read that goes through the whole catalog. */
  isBackground?: boolean;
  /** It is not asked again after each action, as for a read that calls an API. A background read never is. */
  isCostly?: boolean;
  enabled?: boolean;
};

/** An action's latest answer. An error goes away with the next good answer, and the last data stays meanwhile. */
export function useAnswer<Action extends Name>(action: Action, input: Input<Action>, options?: ReadOptions | true) {
  return useRead<Data<Action>>(`console/${action}`, input, options === true ? { live: true } : options);
}

/** A read for a query, which fails by throwing. With `json`, it is a POST. */
export async function read<Value>(path: string, json: unknown, milliseconds = TIMEOUT_MILLISECONDS.other) {
  const signal = AbortSignal.timeout(milliseconds);
  const result = await request<Value>(path, { method: json ? "POST" : "GET", json, signal });
  if (!result.ok) throw result.error;
  return result;
}

/** A read that has failed is tried again until it succeeds, so that its error does not outlast the cause. */
export const retryAfterError = ({ state }: { state: { error: unknown } }) => (state.error ? POLL_MILLISECONDS : false);

/** The page says once, for all reads, that the server is silent. */
export const unlessSilent = (error: ToolError | null) => (error && error !== NO_ANSWER.error ? error : undefined);

/** As `useAnswer`, for any route. */
export function useRead<Value>(
  path: string,
  json: unknown,
  { live, isBackground, isCostly = isBackground, enabled }: ReadOptions = {},
) {
  const interval = isBackground ? BACKGROUND_MILLISECONDS : live === true ? POLL_MILLISECONDS : live || false;
  const { data, error, refetch } = useQuery<Extract<Result<Value>, { ok: true }>, ToolError>({
    queryKey: [path, json],
    queryFn: () => read<Value>(path, json, TIMEOUT_MILLISECONDS[live ? "live" : "other"]),
    refetchInterval: (query) => (!isBackground && retryAfterError(query)) || interval,
    refetchOnWindowFocus: interval !== false,
    staleTime: isBackground ? BACKGROUND_MILLISECONDS : 0,
    meta: { isCostly },
    enabled,
  });
  return {
    data: data?.data,
    warnings: data?.warnings,
    error: unlessSilent(error),
    reload: async () => void (await refetch()),
  };
}
