// The server's actions, typed from their definitions, and the cache of what they answered.
import { keepPreviousData, QueryClient, useQuery } from "@tanstack/preact-query";
import type { Failure, ToolError } from "@toolrail/error-shape";
import type { Result } from "@toolrail/gateway";
import type { ConsoleActions } from "../routes/console-actions.ts";
import { NO_ANSWER, request } from "./session.ts";

const POLL_MILLISECONDS = 2000;
const READ_TIMEOUT_MILLISECONDS = 10_000;

type Name = keyof ConsoleActions;
export type Input<Action extends Name> = Parameters<ConsoleActions[Action]>[0];
export type Answer<Action extends Name> = Awaited<ReturnType<ConsoleActions[Action]>>;
export type Data<Action extends Name> = NonNullable<Exclude<Answer<Action>, Failure>["data"]>;

export const queryClient = new QueryClient({ defaultOptions: { queries: { retry: false, networkMode: "always" } } });

/** Runs an action once. It waits as long as the server takes, since a write cannot be taken back by giving up. */
export function ask<Action extends Name>(action: Action, input: Input<Action>): Promise<Answer<Action>> {
  return request(`console/${action}`, { method: "POST", json: input }) as Promise<Answer<Action>>;
}

type ReadOptions = {
  /** Asks again while the tab is in view: every two seconds, or at this many milliseconds. */
  live?: boolean | number;
  /** Shows the answer to the last input until the new one has come. Only for lists of links. */
  keepPrevious?: boolean;
  enabled?: boolean;
};

/** An action's latest answer. An error goes away with the next good answer, and the last data stays meanwhile. */
export function useAnswer<Action extends Name>(action: Action, input: Input<Action>, options?: ReadOptions | true) {
  return useRead<Data<Action>>(`console/${action}`, input, options === true ? { live: true } : options);
}

/** As `useAnswer`, for any route. With `json`, it is a POST. */
export function useRead<Value>(path: string, json: unknown, { live, keepPrevious, enabled }: ReadOptions = {}) {
  const { data, error, refetch } = useQuery<Extract<Result<Value>, { ok: true }>, ToolError>({
    queryKey: [path, json],
    queryFn: async () => {
      const signal = AbortSignal.timeout(READ_TIMEOUT_MILLISECONDS);
      const result = await request<Value>(path, { method: json ? "POST" : "GET", json, signal });
      if (!result.ok) throw result.error;
      return result;
    },
    refetchInterval: ({ state }) => (live === true || state.error ? POLL_MILLISECONDS : live || false),
    placeholderData: keepPrevious ? keepPreviousData : undefined,
    enabled,
  });
  return {
    data: data?.data,
    warnings: data?.warnings,
    // The page says once, for all reads, that the server is silent.
    error: error && error !== NO_ANSWER.error ? error : undefined,
    reload: async () => void (await refetch()),
  };
}
