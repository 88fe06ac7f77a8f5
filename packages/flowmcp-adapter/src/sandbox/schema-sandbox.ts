import { checkGuestValue, type Limits, withSandbox } from "@toolrail/sandbox";
import * as v from "valibot";
import { installFetch } from "./guest-fetch.js";
import { createEntryPoints } from "./guest-hooks.js";

const SETUP = `(load) => ((${installFetch})(fetch), (${createEntryPoints})(load))`;

const fetchRequest = v.object({
  url: v.string(),
  method: v.string(),
  headers: v.record(v.string(), v.string()),
  body: v.optional(v.string()),
  milliseconds: v.optional(v.pipe(v.number(), v.minValue(0))),
});

/** A request that a schema's code passed to `fetch`. */
export type FetchRequest = v.InferOutput<typeof fetchRequest>;

/** The response to it. If the body may hold integers beyond 2^53, `exactJson` is the body with those as strings. */
export type Fetched =
  | { error: string }
  | {
      status: number;
      statusText: string;
      headers: Record<string, string>;
      body: string;
      encoding: "utf8" | "base64";
      exactJson?: string;
    };

/** Calls one of the functions in guest-hooks.js, and checks its result against `format`. Throws `SandboxError`. */
export type CallSchema = <Format extends v.GenericSchema>(
  name: keyof ReturnType<typeof createEntryPoints>,
  argument: object,
  format: Format,
) => Promise<v.InferOutput<Format>>;

/** The limits for a schema's code. Without `fetch`, every request that it makes fails. */
export type SchemaOptions = { limits: Limits; signal?: AbortSignal; fetch?(request: FetchRequest): Promise<Fetched> };

/** Runs `use` with a new sandbox that holds the FlowMCP module `source`. */
export function withSchema<Result>(
  source: string,
  { fetch, ...options }: SchemaOptions,
  use: (call: CallSchema) => Promise<Result>,
) {
  const functions = {
    fetch: (request: unknown) =>
      fetch?.(checkGuestValue(fetchRequest, request)) ?? { error: "fetch works only inside a hook" },
  };
  return withSandbox(source, { ...options, functions, setup: SETUP }, (call) =>
    use(async (name, argument, format) => checkGuestValue(format, await call(name, argument))),
  );
}
