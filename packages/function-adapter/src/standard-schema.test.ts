import { parseArguments, ToolrailError } from "@toolrail/error-shape";
import * as v from "valibot";
import { expect, test } from "vitest";
import { z } from "zod";
import { defineTool } from "./index.ts";

const booking = z.object({
  room: z.enum(["attic", "cellar"]),
  guest: z.string().refine(async (name) => name !== "nobody", "is not a guest"),
  nights: z.string().transform(Number),
  stays: z.array(z.object({ from: z.date() })),
});
const args = { room: "attic", guest: "Ada", nights: "2", stays: [{ from: "2030-01-31T12:00:00Z" }] };
const define = (input, run) => defineTool({ name: "inn_book", description: "Book", effect: "write", input, run });

test("a zod tool gets transforms, dates and asynchronous refinements", async () => {
  const { tool, executor } = define(booking, ({ nights, stays }) => [nights + 1, stays[0].from.getUTCFullYear()]);
  expect(tool.input).toMatchObject({
    additionalProperties: false,
    properties: { stays: { items: { additionalProperties: false, properties: { from: { format: "date-time" } } } } },
  });
  expect(await executor.execute(tool, args)).toMatchObject({ ok: true, data: [3, 2030] });
  expect(await executor.execute(tool, { ...args, guest: "nobody" })).toMatchObject({
    delivery: "not_sent",
    error: { code: "INVALID_ARGUMENT", path: "guest", message: "guest is not a guest" },
  });
});

test("a valibot tool gets dates, and a loose zod object keeps unknown keys", async () => {
  const { tool, executor } = define(v.object({ at: v.date() }), ({ at }) => at.getUTCMonth());
  expect(await executor.execute(tool, { at: "2030-03-01" })).toMatchObject({ data: 2 });
  expect(define(z.looseObject({}), () => 1).tool.input.additionalProperties).not.toBe(false);
});

test("parseArguments corrects a call against an asynchronous schema", async () => {
  expect((await parseArguments(booking, { ...args, room: "atic" })).error.corrected_example).toEqual(args);
  const { error } = await parseArguments(booking, { ...args, stays: [{ from: "soon" }] });
  expect(error).toMatchObject({ code: "INVALID_ARGUMENT", path: "stays[0].from" });
});

test("a ToolrailError has its code", () => {
  expect(new ToolrailError("TIMEOUT", "Late", "Wait.").code).toBe("TIMEOUT");
});
