import { randomBytes } from "node:crypto";
import { failure } from "@toolrail/error-shape";
import { type ExecuteOptions, MASK, type Outcome } from "@toolrail/schema-core";
import type { HttpRelay, Relayed, WrittenRequest } from "@toolrail/schema-core/http";
import type { FlowMcpTool } from "../binding.ts";
import type { FetchRequest } from "../sandbox/schema-sandbox.ts";
import { isOrigin, rebase } from "../site.ts";

const READING_METHODS = ["GET", "HEAD", "OPTIONS"];
const WRITING_METHODS = ["POST", "PUT", "PATCH", "DELETE"];

/** A request of this call, and what came of it. */
export type Trip = { isWrite: boolean; outcome: Outcome };

/** Carries one call's requests, and is the only way out of the sandbox. */
export type Courier = {
  /** What stands for each server parameter. They are made afresh, so that no argument or reply can hold one. */
  placeholders: Record<string, string>;
  /** What stands for each argument that the schema file pins to a variable. */
  pinned: Record<string, string>;
  /** It never throws. */
  send(request: FetchRequest): Promise<Relayed>;
  /** A copy of `value` with a mask for each placeholder. */
  conceal<Value>(value: Value): Value;
  /** Every trip, once none is under way. */
  settled(): Promise<Trip[]>;
};

export function createCourier(
  tool: FlowMcpTool,
  http: HttpRelay,
  { signal, headers, noRetry }: ExecuteOptions,
): Courier {
  const { variables, route, auth, tls, timeout_seconds } = tool.binding;
  const nonce = `secret${randomBytes(12).toString("hex")}`;
  const pins = Object.entries(tool.concealed?.pins ?? {});
  const params = Object.entries(variables).map(([name, env], index) => ({ name, env, word: `${nonce}s${index}x` }));
  const pinned = pins.flatMap(([name, pin], index) =>
    "env" in pin ? { name, env: pin.env, word: `${nonce}p${index}x` } : [],
  );
  const secrets = [...params, ...pinned];
  const trips: Promise<Trip>[] = [];
  let pipelineHeaders = headers;

  async function carry(request: FetchRequest, is_write: boolean): Promise<Relayed> {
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
    // An idempotency key stands for one write: on a second, the API would replay the first.
    if (is_write) pipelineHeaders = undefined;
    return http.relay(written, { signal, noRetry });
  }

  return {
    placeholders: Object.fromEntries(params.map(({ name, word }) => [name, word])),
    pinned: Object.fromEntries(pinned.map(({ name, word }) => [name, word])),
    send(request) {
      // A write may look something up first, unless it is one that writes with a GET.
      const isLookUp = READING_METHODS.includes(request.method) && !READING_METHODS.includes(route.method);
      const isWrite = tool.effect !== "read" && !isLookUp;
      const relayed = carry(request, isWrite);
      trips.push(relayed.then(({ outcome }) => ({ isWrite, outcome })));
      return relayed;
    },
    conceal: (value) =>
      secrets.length === 0
        ? value
        : JSON.parse(JSON.stringify(value).replace(new RegExp(`${nonce}[sp]\\d+x`, "g"), MASK)),
    settled: () => Promise.all(trips),
  };
}

/** Where a request goes, and whether that is the schema's own origin; or why it may not be sent. */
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
