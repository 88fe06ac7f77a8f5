import type { Context } from "hono";
import { HTTPException } from "hono/http-exception";
import * as v from "valibot";

/** An error that Hono turns into the reply `{ code, message, field? }`. */
export function refusal(status: 400 | 404 | 409 | 422, code: string, message: string, field?: string) {
  return new HTTPException(status, { res: Response.json({ code, message, field }) });
}

/** Refuses with 404 an id that came in the path, and with 422 one that came in the request's `field`. */
export function find<Row>(rows: Map<string, Row>, noun: string, id: string, field?: string): Row {
  const row = rows.get(id);
  if (row) return row;
  const message = `There is no ${noun} ${JSON.stringify(id)}.`;
  throw field ? refusal(422, "unknown_reference", message, field) : refusal(404, "not_found", message);
}

export function parse<Output>(schema: v.GenericSchema<unknown, Output>, input: unknown): Output {
  const result = v.safeParse(schema, input);
  if (result.success) return result.output;
  const [issue] = result.issues;
  const field = v.getDotPath(issue) ?? undefined;
  throw refusal(422, "invalid_request", `${field ?? "body"}: ${issue.message}`, field);
}

export async function readBody<Output>(c: Context, schema: v.GenericSchema<unknown, Output>): Promise<Output> {
  const body: unknown = await c.req.json().catch(() => {
    throw refusal(400, "invalid_json", "The body must be JSON.");
  });
  return parse(schema, body);
}

export const integer = (min: number, max: number) => v.pipe(v.number(), v.integer(), v.minValue(min), v.maxValue(max));
