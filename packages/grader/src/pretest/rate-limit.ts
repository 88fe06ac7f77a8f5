import { setTimeout as sleep } from "node:timers/promises";
import { failure } from "@toolrail/error-shape";
import type { Tool } from "@toolrail/schema-core";
import pLimit, { type LimitFunction } from "p-limit";
import { hostOf } from "../known-tools.ts";
import type { CallResult, GradeOptions } from "../types.ts";

/** After this many rate limits in a row, no more requests go to the host. A single one may concern one endpoint. */
const MAX_REFUSALS = 5;
const MAX_PAUSE_SECONDS = 2;

type Host = { limit: LimitFunction; turns: Promise<void>; nextStart: number; refusals: number };

/** A result, and how long it took. */
export type Timed = { result: CallResult; duration_ms: number };

/** Sends one request to a tool's host, within that host's limits. */
export type RateLimiter = (tool: Tool, send: () => Promise<CallResult>) => Promise<Timed>;

const unsent = (code: string): Timed => ({ result: failure(code, "Not sent", "Grade it again."), duration_ms: 0 });

/** Limits concurrency and rate for each host. A tool with no address shares its namespace's. */
export function createRateLimiter({ concurrency = 4, requests_per_second = 10, signal }: GradeOptions): RateLimiter {
  const hosts = new Map<string, Host>();
  const stateOf = (tool: Tool) => {
    const name = hostOf(tool) ?? tool.namespace;
    const host = hosts.get(name) ?? { limit: pLimit(concurrency), turns: Promise.resolve(), nextStart: 0, refusals: 0 };
    hosts.set(name, host);
    return host;
  };
  const isStopped = (host: Host) => signal?.aborted || host.refusals >= MAX_REFUSALS;
  const waitForSlot = async (host: Host) => {
    while (!isStopped(host) && host.nextStart > performance.now()) {
      await sleep(Math.max(0, host.nextStart - performance.now()), undefined, { signal }).catch(() => undefined);
    }
    host.nextStart = performance.now() + 1000 / requests_per_second;
  };

  return (tool, send) => {
    const host = stateOf(tool);
    return host.limit(async () => {
      host.turns = host.turns.then(() => waitForSlot(host));
      await host.turns;
      if (isStopped(host)) return unsent(signal?.aborted ? "CANCELLED" : "RATE_LIMITED");
      const started = performance.now();
      const result = await send();
      recordRateLimit(host, result);
      return { result, duration_ms: Math.round(performance.now() - started) };
    });
  };
}

function recordRateLimit(host: Host, result: CallResult): void {
  const error = result.ok ? undefined : result.error;
  if (error?.code !== "RATE_LIMITED") {
    host.refusals = 0;
    return;
  }
  host.refusals += 1;
  const pause = Math.min(error.retry_after_seconds ?? 1, MAX_PAUSE_SECONDS);
  host.nextStart = Math.max(host.nextStart, performance.now() + pause * 1000);
}
