import { constants, gzipSync } from "node:zlib";
import { serve } from "@toolrail/testing";
import { expect, test } from "vitest";
import { call, toolAt } from "../test-utils.ts";

const EVENTS = "text/event-stream";
const two = [{ a: 1 }, { a: 2 }];

test.each([
  ["application/x-ndjson", '{"a":1}\r\n\n{"a":2}\n', two],
  ["application/jsonl", '{"a":1}', [{ a: 1 }]],
  ["application/json-seq", '\u001e{\n"a":1}\n\u001e{"a":2}\n', two],
  ["application/json", '{"a":1}\n{"a":2}\n', two],
  ["application/json", '[{"a":1}\n,{"a":2}]\n', two],
  [
    EVENTS,
    ': hi\r\n\r\nevent: add\r\nid: 1\r\ndata: {"a":1}\r\n\r\ndata: x\ndata: y\n',
    [{ event: "add", id: "1", data: { a: 1 } }, { data: "x\ny" }],
  ],
])("%s gives a list for %j", async (type, body, data) => {
  const { url } = await serve(() => ({ headers: { "content-type": type }, body }));
  expect((await call(toolAt(url))).data).toEqual(data);
});

const unfinished = '{"a":1}\n{"a":2}\n{"a';
test.each([
  [EVENTS, "data: x\n\ndata: y", {}, [{ data: "x" }]],
  ["application/json", unfinished, { path: "/items?watch=true" }, two],
  ["application/json", "", { path: "/items?watch=1" }, []],
  ["text/plain", "a line\n", { path: "/log?follow=true" }, "a line\n"],
  ["application/x-ndjson", unfinished, { method: "POST", timeout_seconds: 3 }, two],
])("%s that stays open gives what has arrived of %j", async (type, text, binding, data) => {
  const { url } = await serve((_, response) => {
    response.writeHead(200, { "content-type": type, "content-encoding": "gzip" });
    response.write(gzipSync(text, { finishFlush: constants.Z_SYNC_FLUSH }));
  });
  expect(await call(toolAt(url, binding))).toMatchObject({ data, warnings: [expect.stringContaining("still open")] });
});

test.each([
  ["/data/query", "/data/query/01g-2", true],
  ["/data/queryAll", "/data/query/01g-2", true],
  ["/data/query", "/data/secrets/1", false],
  ["/data/query", "/data/query/../secrets/1", false],
  ["/data/query", "/data/query/..%2Fsecrets", false],
])("from %s, the next link %s is followed: %s", async (path, nextRecordsUrl, isFollowed) => {
  const api = await serve(({ url }) => ({
    json: url === path ? { done: false, records: [{ id: 1 }], nextRecordsUrl } : { done: true, records: [{ id: 2 }] },
  }));
  const tool = toolAt(api.url, { path });
  const { next_page: page, warnings } = await call(tool);
  if (!isFollowed) return expect([page, warnings]).toEqual([undefined, [expect.stringContaining("cannot be reached")]]);
  expect(await call(tool, {}, {}, { page })).toEqual(
    expect.objectContaining({ data: { done: true, records: [{ id: 2 }] } }),
  );
  expect(api.requests[1].url).toBe(nextRecordsUrl);
});
