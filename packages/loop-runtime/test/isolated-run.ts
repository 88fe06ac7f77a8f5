// Runs one loop with a real coding CLI against the mock model, and prints what happened as JSON. It is started by
// real-agents.service.test.ts, inside a network namespace and with an empty home.
import assert from "node:assert/strict";
import { mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { homedir, networkInterfaces } from "node:os";
import { dirname, join } from "node:path";
import { text } from "node:stream/consumers";
import { startMockModel } from "@toolrail/example-mock-model";
import { openLoops, readLoopFile } from "../src/index.ts";

assert.deepEqual(Object.keys(networkInterfaces()), ["lo"]);
assert.deepEqual(readdirSync(homedir()), []);

const given = await text(process.stdin);
let next = 0;
// A request without tools asks for a title. The last reply is repeated.
const mock = await startMockModel(({ tools }) =>
  tools.length === 0 ? { text: "A title" } : { usage: [100, 10], ...replies[Math.min(next++, replies.length - 1)] },
);
const { loop, replies, env, files, directory, folder } = JSON.parse(given.replaceAll("$MODEL", new URL(mock.url).host));
Object.assign(process.env, env);
for (const [name, content] of Object.entries({ ...files, "loop.json": JSON.stringify(loop) })) {
  mkdirSync(dirname(join(homedir(), name)), { recursive: true });
  writeFileSync(join(homedir(), name), content);
}

const loops = openLoops({ folder });
const { data } = await (await loops.start(await readLoopFile(join(homedir(), "loop.json")), { directory })).result;
const attempts = loops.show(data.run_id).events.flatMap((event) => (event.type === "worked" ? event.attempt : []));
const requests = mock.requests.filter(({ tools }) => tools.length > 0).map(({ task, results }) => ({ task, results }));
const log = attempts.length > 0 ? readFileSync(join(folder, data.run_id, "logs/1.log"), "utf8") : data.reason;
console.log(JSON.stringify({ ...data, attempts, requests, rejections: mock.rejections, log }));
loops.close();
mock.close();
