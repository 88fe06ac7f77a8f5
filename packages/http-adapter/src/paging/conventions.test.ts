import { serve } from "@toolrail/testing";
import { describe, expect, onTestFinished, test } from "vitest";
import { call, executorWith, toolAt } from "../test-utils.ts";

const integer = { type: "integer" };
const string = { type: "string" };
const object = (properties) => ({ type: "object", properties });
const ALL = Array.from({ length: 250 }, (_, index) => ({ id: index + 1 }));
const NEWEST_FIRST = ALL.toReversed();
const from = (start = 0, list = ALL) => list.slice(Number(start), Number(start) + 100);
const where = (keep, list = ALL) => from(0, list.filter(keep));
const next = (start = 0) => (Number(start) < 150 ? String(Number(start) + 100) : undefined);
const idsIn = (data) => [...JSON.stringify(data ?? null).matchAll(/"id":(\d+)/g)].map(([, id]) => ({ id: Number(id) }));

/** Reads every page. The handler is given the query, the body's fields and the headers, as one object. */
async function readAll(properties, handler, { args = {}, isPost = false, paging } = {}) {
  const api = await serve(({ url, body, headers }) => {
    const query = Object.fromEntries(new URLSearchParams(url.split("?")[1]));
    const reply = handler({ ...headers, ...query, ...(isPost && JSON.parse(body)) });
    return reply.headers || reply.status ? reply : { json: reply };
  });
  const parameters = Object.keys(properties).map((name) => ({
    argument: name,
    name,
    ...(name.startsWith("x-") ? { in: "header" } : { in: "query", style: properties[name].properties && "deepObject" }),
  }));
  const binding = isPost
    ? { method: "POST", body: { media_type: "application/json", required: true } }
    : { parameters };
  const tool = { ...toolAt(api.url, { ...binding, paging }, properties), effect: "read" };
  const executor = executorWith();
  onTestFinished(() => executor.close());
  const replies = [];
  let page;
  do {
    const reply = await executor.execute(tool, args, { page });
    expect(replies.push(reply)).toBeLessThan(40);
    page = reply.next_page && JSON.parse(JSON.stringify(reply.next_page));
  } while (page);
  return {
    replies,
    items: replies.flatMap(({ data }) => idsIn(data)),
    trouble: replies.flatMap(({ warnings = [], error }) => error?.message ?? warnings).join(),
  };
}

const POST = { isPost: true };
const ranged = (start, total = 250, unit = "") => {
  const json = from(start);
  if (json.length === 0) return { status: 416 };
  return { status: 206, json, headers: { "content-range": `${unit}${start}-${+start + json.length - 1}/${total}` } };
};
const startOf = (range = "0") => /\d+/.exec(range)[0];
const continued = (name, start) => ({ json: from(start), headers: next(start) ? { [name]: next(start) } : {} });

describe("all 250 records are read", () => {
  test.each([
    ["since_id", { since_id: integer }, ({ since_id = 0 }) => ({ orders: where(({ id }) => id > since_id) })],
    ["a bare after", { after: string }, ({ after = 0 }) => where(({ id }) => id > after)],
    ["since, described as an id", { since: { ...integer, description: "A user ID" } }, ({ since }) => from(since)],
    ["first and max", { first: integer, max: integer }, ({ first }) => from(first)],
    [
      "an offset and a page, where the reply counts pages",
      { offset: integer, page: integer },
      ({ page = 1 }) => ({ hits: from((page - 1) * 100), page: Number(page), totalPages: 3 }),
    ],
    [
      "an offset and a page, where the reply gives an offset",
      { offset: integer, page: integer },
      ({ offset = 0 }) => ({ hits: from(offset), offset: Number(offset), page: offset / 100 + 1, total: 250 }),
    ],
    ["total_pages and p", { p: integer }, ({ p = 1 }) => ({ total_pages: 3, data: from((p - 1) * 100) })],
    [
      "a total and a parameter that is described",
      { ab: { ...integer, description: "Number of records to skip" } },
      ({ ab }) => ({ total: 250, data: from(ab) }),
    ],
    [
      "a total that counts one page",
      { offset: integer },
      ({ offset }) => ({ total: from(offset).length, data: from(offset) }),
    ],
    [
      "a totalResults that counts one page",
      { offset: integer },
      ({ offset }) => ({ totalResults: from(offset).length, data: from(offset) }),
    ],
    [
      "a key under its own name",
      { pagination_key: string },
      ({ pagination_key: at }) => ({ data: from(at), pagination_key: next(at) }),
    ],
    [
      "an offset into records under their ids",
      { offset: integer },
      ({ offset }) => ({ total: 250, data: Object.fromEntries(from(offset).map((item) => [item.id, item])) }),
    ],
    ["Content-Range and an offset", { offset: integer }, ({ offset = 0 }) => ranged(offset)],
    ["Content-Range alone", {}, ({ range }) => ranged(startOf(range), 250, "items ")],
    ["Content-Range with no total", {}, ({ range }) => ranged(startOf(range), "*")],
    [
      "a continuation header",
      { "x-ms-continuation": string },
      (got) => continued("x-ms-continuation", got["x-ms-continuation"]),
    ],
    [
      "a header for the query",
      { continuationToken: string },
      (got) => continued("x-ms-continuationtoken", got.continuationToken),
    ],
    ["a next token in a header", { page_token: string }, (got) => continued("x-next-page-token", got.page_token)],
    [
      "nextCursorMark",
      { cursorMark: string, start: integer, rows: integer },
      ({ cursorMark = "0" }) => ({
        response: { numFound: 250, docs: from(cursorMark) },
        nextCursorMark: String(Math.min(250, +cursorMark + 100)),
      }),
    ],
    [
      "a position in two parts",
      { keyMarker: string, versionMarker: string },
      ({ keyMarker, versionMarker }) => ({
        items: from(keyMarker === versionMarker ? keyMarker : 0),
        NextKeyMarker: next(keyMarker),
        NextVersionMarker: next(keyMarker),
      }),
    ],
    [
      "an object in the query",
      { page: object({ number: integer }) },
      (got) => from(((got["page[number]"] ?? 1) - 1) * 100),
    ],
    ["a name in brackets", { "pagination[offset]": integer }, (got) => from(got["pagination[offset]"])],
    [
      "startAt in a body",
      { startAt: integer },
      ({ startAt = 0 }) => ({ startAt, total: 250, issues: from(startAt) }),
      POST,
    ],
    [
      "has_more in a body",
      { start_cursor: string },
      ({ start_cursor: at }) => ({ results: from(at), has_more: Boolean(next(at)), next_cursor: next(at) ?? null }),
      POST,
    ],
    [
      "LastEvaluatedKey",
      { ExclusiveStartKey: { type: "object" } },
      ({ ExclusiveStartKey: key }) => ({
        Items: from(key?.pk.N),
        Count: 100,
        LastEvaluatedKey: next(key?.pk.N) && { pk: { N: next(key?.pk.N) } },
      }),
      POST,
    ],
    [
      "search_after",
      { search_after: { type: "array" } },
      ({ search_after: [at] = [] }) => ({ hits: { hits: from(at).map(({ id }) => ({ id, sort: [id] })) } }),
      POST,
    ],
    [
      "a nested offset, beside the caller's own fields",
      { options: object({ offset: integer, tag: string }) },
      ({ options }) => ({ total: 250, items: options.tag ? from(options.offset) : [] }),
      { ...POST, args: { options: { tag: "a" } } },
    ],
    [
      "a nested parameter that is declared",
      { window: object({ at: integer }) },
      ({ window }) => from(window?.at),
      { ...POST, paging: { type: "offset", param: "window.at" } },
    ],
    [
      "a GraphQL variable",
      { query: string, variables: { type: "object" } },
      ({ variables: { after } = {} }) => ({
        data: {
          repo: {
            issues: { nodes: from(after), pageInfo: { hasNextPage: Boolean(next(after)), endCursor: next(after) } },
          },
        },
      }),
      { ...POST, args: { query: "query ($after: String) { repo }" } },
    ],
  ])("by %s", async (_, properties, handler, options) => {
    expect(await readAll(properties, handler, options)).toMatchObject({ items: ALL, trouble: "" });
  });

  test.each([
    [
      "an inclusive max_id",
      { max_id: string, since_id: string },
      ({ max_id = 999 }) =>
        (id) =>
          id <= max_id,
    ],
    [
      "an exclusive max_id",
      { max_id: string },
      ({ max_id = 999 }) =>
        (id) =>
          id < max_id,
    ],
    [
      "before as a bound",
      { before: string, after: string },
      ({ before = 999 }) =>
        (id) =>
          id < before,
    ],
    [
      "after as a place in the list",
      { before: string, after: string },
      ({ before = 0, after = 999 }) =>
        (id) =>
          id > before && id < after,
    ],
  ])("newest first, by %s", async (_, properties, keeps) => {
    const handler = (got) => where(({ id }) => keeps(got)(id), NEWEST_FIRST);
    expect(await readAll(properties, handler)).toMatchObject({ items: NEWEST_FIRST, trouble: "" });
  });
});

test("random ids that happen to be in order do not turn a list round", async () => {
  const list = ["m", "c", "x", "a"].map((id) => ({ id }));
  const handler = ({ after }) => {
    const start = list.findIndex(({ id }) => id === after) + 1;
    return { data: list.slice(start, start + 2), has_more: start < 2 };
  };
  const { replies } = await readAll({ after: string }, handler, { args: { after: "m" } });
  expect(replies.flatMap(({ data }) => data.data)).toEqual(list.slice(1));
});

describe("pages that the server filters", () => {
  const shown = (list) => list.filter(({ id }) => id % 7 !== 0);
  const limit = { ...integer, default: 100 };

  test.each([
    ["page", { page: { default: 1 }, limit }, ({ page = 1 }) => shown(from((page - 1) * 100))],
    ["offset", { offset: integer, limit }, ({ offset }) => shown(from(offset))],
    ["offset and total", { offset: integer, limit }, ({ offset }) => ({ total: 250, data: shown(from(offset)) })],
    ["since_id", { since_id: integer, limit }, ({ since_id }) => shown(from(since_id))],
  ])("a short one is not the last, by %s", async (_, properties, handler) => {
    expect(await readAll(properties, handler)).toMatchObject({ items: shown(ALL), trouble: "" });
  });

  test.each([{ total: 250 }, { total_pages: 3 }])("an empty one is not the last before %j", async (stated) => {
    const handler = ({ page = 1 }) => ({ ...stated, data: page === "2" ? [] : from((page - 1) * 100) });
    expect(await readAll({ page: { default: 1 } }, handler)).toMatchObject({
      items: [...from(0), ...from(200)],
      trouble: "",
    });
  });

  test("an empty first one is not the last before a total", async () => {
    const handler = ({ page }) => ({ total: 250, data: page ? from((page - 1) * 100) : [] });
    expect(await readAll({ page: { default: 1 }, limit }, handler)).toMatchObject({
      items: ALL.slice(100),
      trouble: "",
    });
  });

  test("a short list that is whole has no next page", async () => {
    const { replies } = await readAll({ offset: integer, limit }, ({ offset }) => from(offset, ALL.slice(0, 7)));
    expect(replies).toHaveLength(1);
  });

  test.each(["Page number (1-based)", "The page, starting at 1", "Defaults to 1."])(
    "a page that is described as %j is not asked for twice",
    async (description) => {
      const asked = [];
      const handler = ({ page }) => (asked.push(page) === 1 ? ALL.slice(0, 7) : []);
      await readAll({ page: { ...integer, description }, limit }, handler);
      expect(asked).toEqual([undefined, "2"]);
    },
  );

  test("when the look ahead fails, the caller gets the page and a next one", async () => {
    const { replies } = await readAll({ offset: integer, limit }, ({ offset }) =>
      offset ? { status: 403 } : shown(from()),
    );
    expect(replies).toMatchObject([{ data: shown(from()) }, { ok: false }]);
  });
});

describe("what cannot be followed is said", () => {
  test.each([
    ["total", { xy: integer }, { total: 250, data: from() }],
    ["total_pages", { xy: integer }, { total_pages: 3, data: from() }],
    ["count", {}, { count: 250, results: from() }],
    ["a search engine's total", {}, { hits: { total: { value: 250 }, hits: from() } }],
    ["a vendor's total header", {}, { json: from(), headers: { "x-acme-total": "250" } }],
    ["a continuation header", {}, continued("x-continuation-token", 0)],
    ["LastEvaluatedKey", {}, { Items: from(), LastEvaluatedKey: { pk: "a" } }],
    ["nextCursorMark", {}, { docs: from(), nextCursorMark: "a" }],
    ["has_more as a number", {}, { data: from(), has_more: 1 }],
    ["incomplete_results", {}, { items: from(), incomplete_results: true }],
    ["truncated", {}, { tree: from(), truncated: true }],
    ["a Range that is ignored", {}, ranged(0)],
    ["since_id, newest first", { since_id: integer }, from(0, NEWEST_FIRST)],
    ["a full page", { limit: integer }, from()],
  ])("%s", async (_, properties, reply) => {
    const { items, trouble } = await readAll(properties, () => reply);
    expect([items.length, trouble]).toEqual([100, expect.stringMatching(/has more|may have more|may be incomplete/)]);
  });

  test.each([
    [{ ok: false, error: "ratelimited" }, "reports a failure"],
    [{ error: "Backend down", items: [] }, "reports a failure"],
    [{ message: "Try later" }, "holds no list"],
    [{ headers: { "content-type": "text/html" }, body: "<p>Back soon</p>" }, "holds no list"],
  ])("%j on page 2", async (second, said) => {
    const handler = ({ cursor }) => (cursor ? second : { items: from(), next_cursor: "a" });
    expect((await readAll({ cursor: string }, handler)).trouble).toContain(said);
  });

  test("a search that counts as a write", async () => {
    const api = await serve(() => ({ json: { results: from(), has_more: true } }));
    expect((await call(toolAt(api.url, { method: "POST" }))).warnings).toEqual([expect.stringContaining("effect")]);
  });

  test.each([
    [{}, from()],
    [{}, { total: 100, data: from() }],
    [{}, { total: 59, currency: "EUR", items: ALL.slice(0, 2) }],
    [{}, { json: from(), headers: { "x-ratelimit-total": "5000" } }],
    [{ after: { ...string, description: "Only those made after this date" } }, ALL.slice(0, 15)],
    [{ offset: { ...integer, description: "UTC offset in minutes" } }, ALL.slice(0, 24)],
    [{ filter: object({ offset: integer }) }, from()],
  ])("but not of a whole list (%#)", async (properties, reply) => {
    expect(await readAll(properties, () => reply)).toMatchObject({ replies: [{ ok: true }], trouble: "" });
  });
});
