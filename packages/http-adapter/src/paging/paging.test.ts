import { serve } from "@toolrail/testing";
import { describe, expect, onTestFinished, test } from "vitest";
import { call, executorWith, toolAt } from "../test-utils.ts";

const integer = { type: "integer" };
const string = { type: "string" };
const range = (length) => Array.from({ length }, (_, id) => ({ id: `i${id}` }));
const ALL = range(5);
const from = (start, size = 2) => ALL.slice(Number(start ?? 0), Number(start ?? 0) + size);
const after = (start, last = null) => (Number(start ?? 0) + 2 < ALL.length ? Number(start ?? 0) + 2 : last);
const cursorAfter = (cursor, last = null) => (after(cursor?.slice(1)) ? `c${after(cursor?.slice(1))}` : last);
const idsIn = (data) =>
  (JSON.stringify(data ?? null).match(/"id":"i\d+"/g) ?? []).map((id) => ({ id: id.slice(6, -1) }));

/** Reads every page of an API whose handler is given the query. */
async function readAll(properties, handler, { args = {}, binding = {}, defaults } = {}) {
  const api = await serve((request) =>
    handler(Object.fromEntries(new URLSearchParams(request.url.split("?")[1])), request),
  );
  const parameters = Object.keys(properties).map((name) => ({ argument: name, name, in: "query" }));
  const tool = { ...toolAt(api.url, { parameters, ...binding }, properties), effect: "read", defaults };
  const executor = executorWith({ KEY: "secret" });
  onTestFinished(() => executor.close());
  const replies = [];
  let page;
  do {
    const reply = await executor.execute(tool, args, { page });
    expect(reply).toMatchObject({ ok: true });
    expect(replies.push(reply)).toBeLessThan(300);
    page = reply.next_page && JSON.parse(JSON.stringify(reply.next_page));
  } while (page);
  return {
    replies,
    requests: api.requests,
    items: replies.flatMap(({ data }) => idsIn(data)),
    queries: api.requests.map(({ url }) => url.split("?")[1] ?? "").join(" "),
    warnings: replies.flatMap(({ warnings = [] }) => warnings).join(),
  };
}

const link = (start, to = "/items") => (after(start) ? { link: `<${to}?at=${after(start)}>; rel="next"` } : {});

describe("links", () => {
  const url = (at) => after(at) && `/items?at=${after(at)}`;

  test.each([
    ["a Link header", ({ at }) => ({ json: from(at), headers: link(at) })],
    ["a Link to an alias of the path", ({ at }) => ({ json: from(at), headers: link(at, "/repositories/7/items") })],
    [
      "one of several links",
      ({ at }) => ({
        json: from(at),
        headers: { link: ['<?a=1,2>; title="<, >"; rel=first', url(at) ? `<${url(at)}>; REL="last Next"` : ""] },
      }),
    ],
    [
      "a Link that says whether it has results",
      ({ at = 0 }) => ({ json: from(at), headers: { link: `<?at=${+at + 2}>; rel="next"; results="${at < 3}"` } }),
    ],
    ["next", ({ at }) => ({ json: { count: 5, next: url(at), results: from(at) } })],
    ["links.next", ({ at }) => ({ json: { links: { next: url(at) }, data: from(at) } })],
    [
      "a list of links",
      ({ at }) => ({ json: { links: url(at) ? [{ rel: "next", href: url(at) }] : [], things: from(at) } }),
    ],
    [
      "_links.next.href",
      ({ at }) => ({ json: { _links: { next: url(at) && { href: url(at) } }, _embedded: { things: from(at) } } }),
    ],
    ["@odata.nextLink", ({ at }) => ({ json: { "@odata.nextLink": url(at) ?? undefined, value: from(at) } })],
    ["paging.next", ({ at }) => ({ json: { paging: { next: url(at) ?? undefined }, data: from(at) } })],
    ["next beside a nested list", ({ at }) => ({ json: { tracks: { next: url(at), items: from(at) } } })],
  ])("%s", async (_, handler) => {
    expect(await readAll({ page: integer }, handler)).toMatchObject({
      items: ALL,
      queries: " at=2 at=4",
      warnings: "",
    });
  });

  test("another host's link is followed on our own origin", async () => {
    const other = await serve();
    const { items } = await readAll({}, ({ at }) => ({
      json: from(at),
      headers: link(at, `${other.url}/inner/items`),
    }));
    expect([items, other.requests]).toEqual([ALL, []]);
  });

  test.each(["/admin/reset?at=2", "/other/page/2", "/items?at=secret-1"])(
    "the link %s is a warning",
    async (target) => {
      const { queries, warnings } = await readAll(
        {},
        () => ({ json: from(0), headers: { link: `<${target}>; rel=next` } }),
        {
          binding: { auth: [{ type: "bearer", env: "KEY" }] },
        },
      );
      expect([queries, warnings]).toEqual(["", expect.stringContaining("The API has more")]);
    },
  );

  test("next_page holds no credential, and the fixed query is kept", async () => {
    const binding = { path: "/items?v=1", auth: [{ type: "query", name: "key", env: "KEY" }] };
    const handler = ({ at }) => ({ json: { data: from(at), next: url(at) && `${url(at)}&key=secret&token=secret` } });
    const { replies, queries } = await readAll({}, handler, { binding });
    expect(queries).toBe("v=1&key=secret v=1&at=2&key=secret v=1&at=4&key=secret");
    expect(JSON.stringify(replies)).not.toContain("secret");
  });
});

describe("cursors", () => {
  test.each([
    ["cursor", (next) => ({ next_cursor: next })],
    ["start_cursor", (next) => ({ next_cursor: next, has_more: next !== null })],
    ["pageToken", (next) => ({ nextPageToken: next ?? undefined })],
    ["cursor", (next) => ({ response_metadata: { next_cursor: next ?? "" } })],
    ["after", (next) => ({ pageInfo: { endCursor: next ?? "c9", hasNextPage: next !== null } })],
    ["after", (next) => ({ paging: next ? { next: { after: next } } : undefined })],
    ["page", (next) => ({ next_page: next })],
    ["offset", (next) => ({ offset: next ?? undefined })],
    ["NextToken", (next) => ({ NextToken: next })],
  ])("%s, from %s", async (name, envelope) => {
    const handler = ({ [name]: cursor }) => ({
      json: { things: from(cursor?.slice(1)), ...envelope(cursorAfter(cursor)) },
    });
    expect(await readAll({ [name]: string }, handler)).toMatchObject({
      items: ALL,
      queries: ` ${name}=c2 ${name}=c4`,
      warnings: "",
    });
  });

  test("the last id while has_more, and the first when going backwards", async () => {
    const properties = { starting_after: string, ending_before: string };
    const forwards = ({ starting_after = "i-1" }) => {
      const start = Number(starting_after.slice(1)) + 1;
      return { json: { data: from(start), has_more: start < 3 } };
    };
    expect(await readAll(properties, forwards)).toMatchObject({
      items: ALL,
      queries: " starting_after=i1 starting_after=i3",
    });
    const backwards = ({ ending_before: id }) => ({ json: { data: from(id.slice(1) - 2), has_more: id !== "i2" } });
    expect((await readAll(properties, backwards, { args: { ending_before: "i4" } })).queries).toBe(
      "ending_before=i4 ending_before=i2",
    );
  });

  test("in the body of a read that is a POST", async () => {
    const binding = { method: "POST", parameters: [], body: { media_type: "application/json" } };
    const handler = (_, { body }) => {
      const { cursor } = JSON.parse(body);
      return { json: { results: from(cursor?.slice(1)), next_cursor: cursorAfter(cursor) } };
    };
    const { items, requests } = await readAll({ q: string, cursor: string }, handler, { binding, args: { q: "a" } });
    expect([items, requests[1].body]).toEqual([ALL, '{"q":"a","cursor":"c2"}']);
  });

  test("a list that every page repeats is not taken for the page", async () => {
    const handler = ({ cursor }) => ({
      json: { columns: ["id"], by_id: { ...from(cursor?.slice(1)) }, next_cursor: cursorAfter(cursor) },
    });
    expect(await readAll({ cursor: string }, handler)).toMatchObject({ items: ALL, warnings: "" });
  });

  test("empty pages on the way do not end it", async () => {
    const pages = { start: { next_cursor: "a", data: [] }, a: { next_cursor: "b", data: [] }, b: { data: ALL } };
    expect((await readAll({ cursor: string }, ({ cursor = "start" }) => ({ json: pages[cursor] }))).items).toEqual(ALL);
  });

  test.each([{ next_cursor: "a" }, { has_more: true }, { total_count: 9 }])(
    "%j with no parameter to move is a warning",
    async (more) => {
      const { queries, warnings } = await readAll({}, () => ({ json: { data: from(0), ...more } }));
      expect([queries, warnings]).toEqual(["", expect.stringContaining("The API has more")]);
    },
  );
});

describe("offsets and page numbers", () => {
  const byOffset = (envelope) => (query) => ({ json: { items: from(query.offset), ...envelope } });
  const oneBased = ({ page = 1 }) => from((page - 1) * 2);
  const zeroBased = ({ page = 0 }) => from(page * 2);

  test.each([
    ["a total", { offset: integer }, byOffset({ total: 5 }), " offset=2 offset=4"],
    ["the reply's size", { offset: integer }, byOffset({ limit: 2 }), " offset=2 offset=4 offset=5"],
    ["a default size", { offset: integer, limit: { default: 2 } }, byOffset({}), " offset=2 offset=4 offset=5"],
    ["a short page after a full one", { offset: integer }, byOffset({}), " offset=2 offset=4 offset=5"],
    ["a total that counts one page", { offset: integer }, byOffset({ count: 2 }), " offset=2 offset=4 offset=5"],
    [
      "a total in a header",
      { $skip: integer },
      ({ $skip }) => ({ json: from($skip), headers: { "x-total-count": 5 } }),
      " %24skip=2 %24skip=4",
    ],
    [
      "an index from 1",
      { startIndex: integer },
      ({ startIndex = 1 }) => ({ json: { Resources: from(startIndex - 1), startIndex: +startIndex, totalResults: 5 } }),
      " startIndex=3 startIndex=5",
    ],
    [
      "a declared first page of 1",
      { page: { default: 1 } },
      (query) => ({ json: oneBased(query) }),
      " page=2 page=3 page=4",
    ],
    [
      "a declared first page of 0",
      { page: { default: 0 } },
      (query) => ({ json: zeroBased(query) }),
      " page=1 page=2 page=3",
    ],
    [
      "the reply's page",
      { page: integer },
      (query) => ({ json: { page: +(query.page ?? 1), total_pages: 3, results: oneBased(query) } }),
      " page=2 page=3",
    ],
    [
      "an undeclared first page of 0",
      { page: integer },
      (query) => ({ json: { totalPages: 3, content: zeroBased(query) } }),
      " page=1 page=2",
    ],
    [
      "an undeclared first page of 1",
      { page: integer },
      (query) => ({ json: oneBased(query) }),
      " page=1 page=2 page=3 page=4",
    ],
  ])("going by %s", async (_, properties, handler, queries) => {
    expect(await readAll(properties, handler)).toMatchObject({ items: ALL, queries, warnings: "" });
  });

  test("an offset moves by the list that the path names, and by no guess", async () => {
    const handler = ({ offset }) => ({ json: { users: Array(3).fill({}), tickets: from(offset), total: 5 } });
    expect(await readAll({ offset: integer }, handler, { binding: { path: "/tickets.json" } })).toMatchObject({
      items: ALL,
      warnings: "",
    });
    expect(await readAll({ offset: integer }, handler)).toMatchObject({
      queries: "",
      warnings: expect.stringContaining("several lists"),
    });
  });

  test("a first page is known again by its ids, though its other fields change", async () => {
    const handler = (query) => ({
      json: { total: 5, data: oneBased(query).map((item) => ({ ...item, views: Math.random() })) },
    });
    expect((await readAll({ page: integer }, handler)).items).toEqual(ALL);
  });

  test("when nothing tells, it reads on to an empty page", async () => {
    expect((await readAll({ offset: integer }, ({ offset }) => ({ json: from(offset, 5) }))).queries).toBe(" offset=5");
  });

  test("it starts from the caller's own page", async () => {
    const handler = (query) => ({ json: { total: 5, data: oneBased(query) } });
    expect((await readAll({ page: { minimum: 1 } }, handler, { args: { page: 2 } })).queries).toBe("page=2 page=3");
  });

  test.each([
    ["any cap", integer, {}, 17],
    ["any cap, when the reply repeats the size that was asked for", integer, { limit: 500 }, 17],
    ["any cap, when the size is the schema file's own default", { default: 500 }, {}, 17, { limit: 500 }],
    ["a usual cap below the document's default", { default: 30 }, {}, 20],
  ])("a short first page is not the last under %s", async (_, limit, envelope, cap, defaults) => {
    const capped = ({ offset = 0 }) => ({ json: { ...envelope, items: range(45).slice(+offset, +offset + cap) } });
    expect((await readAll({ offset: integer, limit }, capped, { args: { limit: 500 }, defaults })).items).toHaveLength(
      45,
    );
  });

  test("a first page that is shorter than the API's own default is the last", async () => {
    const properties = { offset: integer, limit: { default: 30 } };
    expect((await readAll(properties, () => ({ json: range(7) }), { args: { limit: 500 } })).replies).toHaveLength(1);
  });

  test.each([
    ["the API's", 15, undefined],
    ["the schema file's", 3, { per_page: 20 }],
  ])("a short page is the last when the size asked for is %s default", async (_, length, defaults) => {
    const properties = { page: { default: 1 }, per_page: { default: 20 } };
    const read = await readAll(properties, () => ({ json: range(length) }), { args: { per_page: 20 }, defaults });
    expect([read.replies.length, read.warnings]).toEqual([1, ""]);
  });

  test.each([
    ["offset", ({ offset }) => offset > 0, " offset=3"],
    ["page", ({ page }) => page > 1, " page=1 page=2"],
  ])("a guessed %s that gets a 404 is the end", async (name, isPast, queries) => {
    const read = await readAll({ [name]: integer }, (query) => (isPast(query) ? { status: 404 } : { json: range(3) }));
    expect(read).toMatchObject({ items: range(3), queries, warnings: expect.stringContaining("was the last") });
  });

  test("a 404 for a page that the API promised is an error", async () => {
    const handler = ({ offset }) => (offset ? { status: 404 } : { json: { total: 5, data: range(3) } });
    await expect(readAll({ offset: integer }, handler)).rejects.toMatchObject({ actual: { ok: false } });
  });

  describe.each([{ total: 9 }, { total_pages: 3 }])("when only the first page states %j", (stated) => {
    const serving = (pages) => (query) => {
      const number = Number(query.page ?? 1);
      return pages[number - 1] ? { json: { ...(number === 1 && stated), data: pages[number - 1] } } : { status: 404 };
    };
    const read = (...ends) => {
      const pages = ends.map((end, at) => range(end).slice(ends[at - 1] ?? 0));
      return readAll({ page: { minimum: 1 } }, serving(pages));
    };

    test("a 404 before that is an error", async () => {
      await expect(read(3, 6)).rejects.toMatchObject({ actual: { ok: false } });
    });
    test("a short page before that is not the last", async () => {
      expect((await read(3, 5, 9)).items).toEqual(range(9));
    });
  });

  test("a server's cap does not shift the page numbers' count", async () => {
    const handler = (query) => ({ json: { total_count: 5, data: oneBased(query) } });
    expect(
      (await readAll({ page: { minimum: 1 }, per_page: integer }, handler, { args: { per_page: 50 } })).items,
    ).toEqual(ALL);
  });
});

describe("the end", () => {
  test.each([
    ["an offset", { offset: integer }, () => ({ json: { data: from(0), total: 99 } })],
    ["a page number", { page: integer }, () => ({ json: from(0) })],
    ["a cursor", { cursor: string }, () => ({ json: { data: from(0), next_cursor: String(Math.random()) } })],
    ["a link", {}, () => ({ json: from(0), headers: link(0) })],
  ])("an API that ignores %s gives its page once", async (_, properties, handler) => {
    expect(await readAll(properties, handler)).toMatchObject({
      items: from(0),
      warnings: expect.stringContaining("again"),
    });
  });

  test.each([1, 3, 70])("cursors that go round in %i end", async (length) => {
    let served = 0;
    const handler = ({ cursor = 0 }) => ({ json: { data: [served++], next_cursor: String((+cursor % length) + 1) } });
    expect((await readAll({ cursor: string }, handler)).warnings).toContain("already read");
  });

  test("endless empty pages end", async () => {
    const handler = ({ cursor = "" }) => ({ json: { data: [], next_cursor: `${cursor}x` } });
    expect((await readAll({ cursor: string }, handler)).warnings).toContain("25 empty pages");
  });

  test.each([
    [{}, { id: 1, items: [1], total: 59 }],
    [{}, { title: "Chapter 1", next: "/chapters/2" }],
    [{}, { title: "Chapter 1", tags: ["a"], next: "Chapter 2" }],
    [{ from: integer, after: string }, from(0)],
    [{ page: integer }, { data: from(0), next: null }],
    [{ page: integer }, { data: from(0), has_more: false }],
    [{ page: integer }, { data: from(0), meta: { last_page: 1 } }],
  ])("with %j, %j has no next page", async (properties, json) => {
    expect(await readAll(properties, () => ({ json }))).toMatchObject({ queries: "", warnings: "" });
  });

  test("a write is never paged", async () => {
    const api = await serve(() => ({ json: from(0), headers: link(0) }));
    const { next_page } = await call(toolAt(api.url));
    const write = toolAt(api.url, { method: "POST" });
    expect(await call(write)).not.toHaveProperty("next_page");
    expect(await call(write, {}, {}, { page: next_page })).toMatchObject({ delivery: "not_sent" });
  });
});

describe("declared paging", () => {
  const odd = ({ at, p = 1 }) => ({
    json: {
      noise: range(9).map(() => 0),
      box: { rows: at ? from(at) : from((p - 1) * 2), on: after(at), to: after(at) && `?at=${after(at)}` },
    },
    headers: link(at),
  });
  const read = (paging) => readAll({ at: integer, p: { minimum: 1 } }, odd, { binding: { paging } });

  test.each([
    [{ type: "link" }, " at=2 at=4"],
    [{ type: "url", next: "box.to" }, " at=2 at=4"],
    [{ type: "cursor", param: "at", next: "box.on" }, " at=2 at=4"],
    [{ type: "offset", param: "at", items: "box.rows" }, " at=2 at=4 at=5"],
    [{ type: "page", param: "p", items: "box.rows" }, " p=2 p=3 p=4"],
  ])("%j", async (paging, queries) => {
    expect(await read(paging)).toMatchObject({ items: ALL, queries, warnings: "" });
  });

  test("false turns it off", async () => {
    expect(await read(false)).toMatchObject({ queries: "", warnings: "" });
  });

  test.each([
    [{ type: "offset", param: "nope" }, "does not take"],
    [{ type: "offset", param: "at", items: "nope" }, "finds no list"],
    [{ type: "url", next: "[" }, "could not be worked out"],
  ])("the mistake in %j is a warning beside the data", async (paging, warning) => {
    expect(await read(paging)).toMatchObject({ items: from(0), warnings: expect.stringContaining(warning) });
  });
});
