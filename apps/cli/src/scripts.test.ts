import { join } from "node:path";
import { cliIn, serveNotes, tempFolder } from "@toolrail/testing";
import { expect, test } from "vitest";

test("run takes a file as people save it, or standard input, and types prints declarations", async () => {
  const { home, texts } = await serveNotes();
  const toolrail = cliIn(home);
  const add = 'await call("notes_add", { text: "a" });';
  const file = join(tempFolder({ "job.js": `\uFEFF#!/usr/bin/env toolrail\r\n${add}\r\noops();\r\n` }), "job.js");
  const { error } = (await toolrail("run", file)).result;
  expect(error).toMatchObject({ code: "SCRIPT_FAILED", line: 3, standing: { notes_add: 1 } });

  const piped = toolrail("run", "-", "--key", error.write_id);
  piped.child.stdin.end(`${add} await call("notes_remove", { id: "1" }); return 7`);
  expect((await piped).result.error.code).toBe("CONFIRMATION_REQUIRED");
  expect(texts()).toEqual(["one", "two", "a"]);

  expect((await toolrail("types", "notes")).stdout).toMatch(/^declare function call\(tool: "notes_get"/m);
  expect((await toolrail("types", "nothing")).result.ok).toBe(false);
});
