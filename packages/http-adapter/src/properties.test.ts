import { serve } from "@toolrail/testing";
import fc from "fast-check";
import { expect, onTestFinished, test } from "vitest";
import { executorWith, toolAt } from "./test-utils.ts";

const holds = (...parts) => fc.assert(fc.asyncProperty(...parts), { seed: 1, numRuns: 60 });
const textOf = (units) => fc.string({ unit: fc.constantFrom(...units), minLength: 1, maxLength: 6 });
const text = textOf('a1é😀%/?#&=+;,"[]');

function open() {
  const executor = executorWith();
  onTestFinished(() => executor.close());
  return executor;
}

async function urlFor(place, how, color) {
  const parameters = [{ argument: "color", name: "color", in: place, ...how }];
  const tool = toolAt("http://127.0.0.1", { path: place === "path" ? "/{color}" : "/", parameters });
  return new URL((await executorWith().preview(tool, { color })).request.url);
}

test.each([
  ["path", { style: "simple" }, "/", ","],
  ["path", { style: "label" }, "/.", ","],
  ["path", { style: "label", explode: true }, "/.", "."],
  ["path", { style: "matrix" }, "/;color=", ","],
  ["path", { style: "matrix", explode: true }, "/;color=", ";color="],
  ["query", { style: "form" }, "/?color=", "&color="],
  ["query", { style: "spaceDelimited" }, "/?color=", "%20"],
  ["query", { style: "pipeDelimited" }, "/?color=", "%7C"],
])("any list in the %s as %j splits back into its items", (place, how, start, between) =>
  holds(fc.array(text, { minLength: 1, maxLength: 4 }), async (items) => {
    const { pathname, search } = await urlFor(place, how, items);
    const written = pathname + search;
    expect(written.slice(0, start.length)).toBe(start);
    expect(written.slice(start.length).split(between).map(decodeURIComponent)).toEqual(items);
  }),
);

test("any number is written without an exponent, and reads back the same", () =>
  holds(fc.double({ noNaN: true, noDefaultInfinity: true }), async (number) => {
    const written = (await urlFor("query", {}, number)).searchParams.get("color");
    expect(written).toMatch(/^-?[\d.]+$/);
    expect(Number(written) === number).toBe(true);
  }));

test("Node's own parser gets every field and file back from a multipart body", async () => {
  const [api, executor] = [await serve(), open()];
  const body = { media_type: "multipart/form-data", encoding: { file: { file: true } } };
  const tool = toolAt(api.url, { method: "POST", body });
  const name = textOf('a é";=\r\n');
  const content = textOf(["\r\n", "--", "toolrail-", "é", '"']);
  await holds(name, content, name, fc.uint8Array(), async (key, value, filename, bytes) => {
    await executor.execute(tool, { [key]: value, file: { filename, base64: Buffer.from(bytes).toString("base64") } });
    const sent = api.requests.at(-1);
    const form = await new Response(sent.bytes, { headers: sent.headers }).formData();
    expect([[...form.keys()], form.get(key), form.get("file").name]).toEqual([[key, "file"], value, filename]);
    expect(new Uint8Array(await form.get("file").arrayBuffer())).toEqual(bytes);
  });
});

test("the next link is found among any others, whatever their titles hold", async () => {
  let link;
  const [api, executor] = [await serve(() => ({ json: [{ id: 1 }], headers: { link } })), open()];
  const title = textOf(["<", ">", ",", ";", " ", "rel=next", "; rel=last", '\\"', "results=false"]);
  const other = fc.tuple(title, fc.constantFrom("prev", '"first last"', "nextdoor"));
  const others = fc.array(
    other.map(([words, rel]) => `<?at=0>; title="${words}"; rel=${rel}`),
    { maxLength: 2 },
  );
  const rel = fc.constantFrom("rel=next", 'REL = "Next"', 'rel="last next"');
  await holds(others, title, rel, text, others, async (before, words, next, cursor, after) => {
    const query = `at=${encodeURIComponent(cursor)},1`;
    link = [...before, `<?${query}>; title="${words}"; ${next}`, ...after].join(", ");
    expect((await executor.execute(toolAt(api.url), {})).next_page?.query).toBe(query);
  });
});
