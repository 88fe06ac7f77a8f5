import { randomBytes } from "node:crypto";
import { failure } from "@toolrail/error-shape";
import { type ExecuteOptions, MASK, type Outcome } from "@toolrail/schema-core";
import type { HttpRelay, Relayed, WrittenRequest } from "@toolrail/schema-core/http";
import type { FlowMcpTool } from "../binding.ts";
import type { FetchRequest } from "../sandbox/schema-sandbox.ts";
import { isOrigin, rebase } from "../site.ts";

const READING_METHODS = ["GET", "HEAD", "OPTIONS"];
const WRITING_METHODS = ["POST", "PUT", "PATCH", "DELETE"];

/** A request that this call made, and its outcome. */
export type SentRequest = { isWrite: boolean; outcome: Outcome };

/** Sends the requests of one call. It is the only way for sandboxed code to reach the network. */
export type FetchProxy = {
  /** A placeholder for each server parameter. They are random, so that no argument or reply can contain one. */
  placeholders: Record<string, string>;
  /** A placeholder for each argument that the schema file pins to a variable. */
  pinned: Record<string, string>;
  /** Sends a request if the schema is allowed to. It never throws. */
  send(request: FetchRequest): Promise<Relayed>;
  /** Returns a copy of `value` with every placeholder masked. */
  mask<Value>(value: Value): Value;
  /** Waits for all requests to finish, and returns them. */
  settled(): Promise<SentRequest[]>;
};

export function createFetchProxy(
  tool: FlowMcpTool,
  http: HttpRelay,
  { signal, headers, noRetry, credentials, caller }: ExecuteOptions,
): FetchProxy {
  const { variables, route, auth, tls, timeout_seconds } = tool.binding;
  const nonce = `secret${randomBytes(12).toString("hex")}`;
  const pins = Object.entries(tool.concealed?.pins ?? {});
  const params = Object.entries(variables).map(([name, env], index) => ({ name, env, word: `${nonce}s${index}x` }));
  const pinned = pins.flatMap(([name, pin], index) =>
    "env" in pin ? { name, env: pin.env, word: `${nonce}p${index}x` } : [],
  );
  const secrets = [...params, ...pinned];
  const requests: Promise<SentRequest>[] = [];
  let pipelineHeaders = headers;

  async function forward(request: FetchRequest, is_write: boolean): Promise<Relayed> {
    const place = destination(tool, request);
    if (typeof place === "string") {
      const nextStep = "Ask a person whether the schema file should allow that, with origins or effect.";
      return { outcome: { ...failure("REQUEST_BLOCKED", place, nextStep), delivery: "not_sent" } };
    }
    const { method, body, milliseconds } = request;
    const written: WrittenRequest = {
      url: place.url,
      method,
      headers: {
        ...request.headers,
        ...(place.isOwn && tool.binding.headers),
        ...(place.isOwn && is_write && pipelineHeaders),
      },
      body,
      auth: place.isOwn ? auth : [],
      placeholders: Object.fromEntries(place.isOwn ? secrets.map(({ word, env }) => [word, env]) : []),
      tls: place.isOwn ? tls : undefined,
      timeout_seconds: Math.min(timeout_seconds, (milliseconds ?? Number.POSITIVE_INFINITY) / 1000),
      is_write,
    };
    // Only the first write gets the idempotency key. Otherwise the API would replay it in answer to the second.
    if (is_write) pipelineHeaders = undefined;
    return http.relay(written, { signal, noRetry, credentials, caller });
  }

  return {
    placeholders: Object.fromEntries(params.map(({ name, word }) => [name, word])),
    pinned: Object.fromEntries(pinned.map(({ name, word }) => [name, word])),
    send(request) {
      // A write tool may read something first. That request is no write, unless the tool itself writes with a GET.
      const isLookUp = READING_METHODS.includes(request.method) && !READING_METHODS.includes(route.method);
      const isWrite = tool.effect !== "read" && !isLookUp;
      const relayed = forward(request, isWrite);
      requests.push(relayed.then(({ outcome }) => ({ isWrite, outcome })));
      return relayed;
    },
    mask: (value) =>
      secrets.length === 0
        ? value
        : JSON.parse(JSON.stringify(value).replace(new RegExp(`${nonce}[sp]\\d+x`, "g"), MASK)),
    settled: () => Promise.all(requests),
  };
}

/** Returns a request's URL and whether it is on the schema's own origin, or else the reason to block it. */
function destination(
  { binding, effect }: FlowMcpTool,
  { url, method }: FetchRequest,
): { url: string; isOwn: boolean } | string {
  if (![...READING_METHODS, ...WRITING_METHODS].includes(method))
    return "The handler used a method that is not allowed";
  // Searches and GraphQL read with POST.
  if (effect === "read" && method !== "POST" && WRITING_METHODS.includes(method))
    return `The handler of a read tried to ${method}`;
  if (!/^https?:\/\//i.test(url) || !URL.canParse(url))
    return "The handler asked for something that is not an http or https URL";

  const { site } = binding;
  const { origin, pathname, search } = new URL(url);
  if (isOrigin(origin, site.origin || (site.base_url ? new URL(site.base_url).origin : ""))) {
    const { base, target } = rebase(site, site.base_url ?? origin, pathname + search);
    return { url: base + target, isOwn: true };
  }
  if (site.others.some((other) => isOrigin(origin, other))) return { url: origin + pathname + search, isOwn: false };
  return `The handler tried to reach ${origin.slice(0, 100)}, which is not one of its schema's origins`;
}
