import { execFile } from "node:child_process";
import { join } from "node:path";
import { promisify } from "node:util";
import { tempFolder } from "@toolrail/testing";
import { expect, test } from "vitest";

test("input past each limit is refused with its cause, in a process with a heap of 128 MB", async () => {
  const flags = ["--max-old-space-size=128", "--conditions=@toolrail/source", "--import=tsx"];
  const script = join(import.meta.dirname, "../test/past-limits.js");
  const { stdout } = await promisify(execFile)(process.execPath, [...flags, script, tempFolder()]);
  expect(JSON.parse(stdout)).toEqual({
    size: expect.stringMatching(/^INVALID_FILE: .*large.json: is larger than 128 MB$/),
    values: "INVALID_FILE: a.json: holds too many values: over 10 million of the signs ,[{",
    nesting: "INVALID_FILE: a.yaml:1: nests more than 256 levels deep",
    aliases: "INVALID_FILE: a.yaml: holds more than ten million values once its aliases are expanded",
    aliasedText: "INVALID_FILE: a.yaml: is larger than 128 MB once its aliases are expanded",
    merges: "INVALID_FILE: a.yaml:2: copies more than a million keys with <<",
    references: expect.stringMatching(/^INVALID_FILE: The document grows to more than \d+ MB as its references/),
    reply: "REPLY_TOO_LARGE: The reply is larger than 16 MB",
    pattern: "INVALID_ARGUMENT: The arguments could not be checked: it took more than a second",
  });
});
