import { join } from "node:path";
import { expect, test } from "vitest";
import { plainProject } from "../test/project.ts";

const PROGRAM = join(import.meta.dirname, "../test/acp-agent.js");
const acpAgent = (script, more = {}) => ({
  driver: "acp",
  executable: process.execPath,
  args: [PROGRAM, JSON.stringify({ record: "$OUT/seen", ...script })],
  ...more,
});

async function runWith(script, more = {}, settings = {}) {
  const it = plainProject({ agent: acpAgent(script, more), ...settings });
  const result = await it.run();
  return { result, attempt: it.events(result, "worked")[0].attempt, seen: () => JSON.parse(it.read("seen")) };
}

const cost = (amount) => ({ sessionUpdate: "usage_update", used: 5, size: 9, cost: { amount, currency: "USD" } });
const said = (text) => ({ sessionUpdate: "agent_message_chunk", content: { type: "text", text } });
const models = {
  configOptions: [{ id: "m", name: "Model", category: "model", type: "select", currentValue: "a", options: [] }],
};

test("an agent is given the prompt and the model, and is charged what it reports", async () => {
  const answer = { usage: { totalTokens: 70, inputTokens: 60, outputTokens: 10 } };
  const script = { session: models, updates: [cost(0.25), cost(0.5)], answer };
  const { result, seen } = await runWith(script, { model: "b", reports: ["tokens", "usd"] }, { limits: { usd: 1 } });
  expect(result.data).toMatchObject({ outcome: "succeeded", cost: { tokens: 70, usd: 0.5, complete: true } });
  expect(seen()).toMatchObject({ model: "b", prompt: [{ text: expect.stringContaining("Make a file named done") }] });
});

test("an agent is ended when its cost passes the limit, and a limit that it does not declare is refused", async () => {
  const limits = { usd: 1 };
  const { attempt } = await runWith({ updates: [cost(2)], hangs: true }, { reports: "usd" }, { limits });
  expect(attempt).toMatchObject({ ended: "interrupted", usage: { usd: 2, partial: true } });
  await expect(runWith({}, {}, { limits })).rejects.toThrow("does not report its cost");
});

test.each([
  [{ error: { code: -32000, message: "Sign in" } }, {}, "blocked", "Sign in"],
  [{ error: { code: 429, message: "Later" } }, {}, "rate_limited", "Later"],
  [{ error: { code: -32603, message: "Rate limit reached" } }, {}, "rate_limited", "Rate limit"],
  [{ error: { code: -32603, message: "Broken" } }, {}, "failed", "Broken"],
  [{ answer: { stopReason: "refusal" } }, {}, "failed", "refusal"],
  [{ exit: "Out of memory" }, {}, "failed", "exited with 3: Out of memory"],
  [{}, { model: "b" }, "blocked", "no choice of model"],
  [{}, { executable: "no-such-agent" }, "blocked", "no-such-agent was not found"],
])("how an agent ended is read from its answer (%#)", async (script, more, ended, detail) => {
  const { attempt } = await runWith(script, more);
  expect(attempt).toMatchObject({ ended, detail: expect.stringContaining(detail) });
});

const execute = (command) => ({ kind: "execute", title: "test -f done", rawInput: { command } });
const ASKS = [
  [{ kind: "read", locations: [{ path: "a" }] }, "read"],
  [{ kind: "edit", locations: [{ path: "a" }] }, "edit"],
  [execute("test -f done && make all 2>&1"), "edit"],
  [execute(["bash", "-lc", "make"]), "edit"],
  [{ kind: "execute", title: "make" }, "edit"],
  [{ toolCallId: "announced" }, "edit"],
  [{ kind: "edit", locations: [{ path: "../a" }] }, "full"],
  [execute("make; ls"), "full"],
  [execute("make $(ls)"), "full"],
  [execute("make > a"), "full"],
  [execute("maker"), "full"],
  [{ kind: "fetch" }, "full"],
];
const LEVELS = ["read", "edit", "full"];

test.each(LEVELS)("requests for permission are answered by the rules of %s", async (permissions) => {
  const updates = [{ sessionUpdate: "tool_call", toolCallId: "announced", title: "Edit", kind: "edit" }];
  const { seen, attempt } = await runWith({ updates, asks: ASKS.map(([ask]) => ask) }, { permissions, allow: "make" });
  const allowed = ASKS.map(([, needs]) => LEVELS.indexOf(needs) <= LEVELS.indexOf(permissions));
  expect(seen().answers).toEqual(allowed.map((is) => (is ? "allow_once" : "reject_once")));
  expect(attempt.denials).toHaveLength(allowed.filter((is) => !is).length);
});

test("an agent can judge, and must name its program", async () => {
  const judge = acpAgent({ updates: [said('{"verdict":'), said('"pass"}')] });
  expect((await plainProject({ agent: "touch done", judge }).run()).ok).toBe(true);
  await expect(plainProject({ agent: { driver: "acp" } }).run()).rejects.toThrow("executable");
});
