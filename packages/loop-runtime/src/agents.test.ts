import { readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { processesWith } from "@toolrail/testing";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { claudeResult, emit, fakeCli, plainProject, project, uniqueSleep } from "../test/project.ts";

async function attemptOf(driver, ...events) {
  const agent = fakeCli(driver, `touch done; ${emit(...events)}`).spec;
  const it = plainProject({ agent });
  return it.events(await it.run(), "worked")[0].attempt;
}

const stepFinish = (reason, cost) => ({
  type: "step_finish",
  part: { reason, cost, tokens: { input: 10, output: 5, reasoning: 1, cache: { read: 30, write: 4 } } },
});
const assistant = (id, more = {}) => ({
  type: "assistant",
  message: {
    id,
    content: [{ type: "tool_use", name: "Edit" }],
    usage: { input_tokens: 10, output_tokens: 2, service_tier: "standard" },
  },
  ...more,
});
const turnFailed = (message) => ({ type: "turn.failed", error: { message } });
const subagent = { type: "tool_use", part: { tool: "task", state: { metadata: { sessionId: "ses_1" } } } };
const failed = (more) => claudeResult({ is_error: true, total_cost_usd: 0, modelUsage: {}, ...more });

describe("drivers", () => {
  test.each([
    ["claude", [assistant("a"), claudeResult(), claudeResult()], { tokens: 1000, usd: 0.5 }],
    ["claude", [claudeResult({ modelUsage: { x: { inputTokens: 9, costBasis: "unknown" } } })], { tokens: 9 }],
    ["claude", [assistant("a"), assistant("a"), assistant("b"), failed()], { tokens: 24, partial: true }],
    [
      "codex",
      [{ type: "turn.completed", usage: { input_tokens: 90, cached_input_tokens: 80, output_tokens: 10 } }],
      { tokens: 100 },
    ],
    ["gemini", [{ type: "result", status: "success", stats: { total_tokens: 77, input_tokens: 70 } }], { tokens: 77 }],
    ["opencode", [stepFinish("tool-calls", 0.25), stepFinish("stop", 0.5)], { tokens: 100, usd: 0.75 }],
    ["opencode", [stepFinish("stop", 0)], { tokens: 50 }],
    // The CLI's record of these sessions cannot be read.
    ["codex", [{ type: "thread.started", thread_id: "none" }, turnFailed("No")], { partial: true }],
    ["opencode", [subagent, stepFinish("stop", 0)], { tokens: 50, partial: true }],
  ])("%s's usage is read from its events (%#)", async (driver, events, usage) => {
    expect((await attemptOf(driver, ...events)).usage).toEqual(usage);
  });

  const rejected = { type: "rate_limit_event", rate_limit_info: { status: "rejected", resetsAt: 1_800_000_000 } };
  const geminiError = (message) => ({ type: "result", status: "error", error: { type: "unknown", message } });
  const apiError = (statusCode) => ({
    type: "error",
    error: { name: "APIError", data: { message: "No", statusCode } },
  });

  test.each([
    ["claude", [rejected, failed()], { ended: "rate_limited", retry_at: 1_800_000_000_000 }],
    ["claude", [rejected, assistant("a"), claudeResult()], { ended: "finished" }],
    [
      "claude",
      [assistant("a", { error: "authentication_failed" }), failed({ result: "Log in" })],
      { ended: "blocked", detail: "Log in" },
    ],
    [
      "claude",
      [claudeResult({ permission_denials: [{ tool_name: "Bash", tool_input: { command: "curl" } }] })],
      { denials: ["Bash curl"] },
    ],
    ["claude", [], { ended: "failed" }],
    ["codex", [turnFailed("exceeded retry limit, last status: 429 Too Many Requests")], { ended: "rate_limited" }],
    ["codex", [turnFailed("unexpected status 401 Unauthorized")], { ended: "blocked" }],
    [
      "gemini",
      [{ type: "result", status: "error", error: { type: "TerminalQuotaError", message: "No" } }],
      { ended: "rate_limited" },
    ],
    [
      "gemini",
      [{ type: "tool_result", status: "error", error: { type: "policy_violation", message: "No" } }],
      { denials: ["No"] },
    ],
    ["codex", [turnFailed("stream disconnected before completion: reset")], { ended: "rate_limited" }],
    ["codex", [turnFailed("stream disconnected before completion: Incomplete response returned")], { ended: "failed" }],
    ["codex", [turnFailed("Quota exceeded. Check your plan and billing details.")], { ended: "blocked" }],
    [
      "gemini",
      [geminiError("[API Error: You have exhausted your daily quota on this model.]")],
      { ended: "rate_limited" },
    ],
    ["gemini", [geminiError('[API Error: {"error":{"code":500}}]')], { ended: "rate_limited" }],
    ["gemini", [geminiError('[API Error: {"error":{"code":400}}]')], { ended: "failed" }],
    ["gemini", [geminiError("[API Error: API key not valid.]")], { ended: "blocked" }],
    ["opencode", [apiError(429)], { ended: "rate_limited" }],
    ["opencode", [apiError(400)], { ended: "failed", detail: "No" }],
  ])("how %s ended is read from its events (%#)", async (driver, events, attempt) => {
    expect(await attemptOf(driver, ...events)).toMatchObject(attempt);
  });

  const pass = JSON.stringify({ verdict: "pass" });
  const said = (content) => ({ type: "message", role: "assistant", content, delta: true });

  test.each([
    [
      "claude",
      [claudeResult({ result: pass })],
      /acceptEdits\n--allowedTools\nBash\(test -f done\),.*Bash\(ls \*\).*--max-budget-usd\n25.00/s,
      /dontAsk\n--tools\nRead,Glob,Grep/,
    ],
    [
      "codex",
      [
        { type: "item.completed", item: { type: "agent_message", text: pass } },
        { type: "turn.completed", usage: { input_tokens: 1, output_tokens: 1 } },
      ],
      /^exec\n--json.*workspace-write/s,
      /read-only/,
    ],
    [
      "gemini",
      [said(pass.slice(0, 5)), said(pass.slice(5)), { type: "result", status: "success" }],
      /auto_edit\n--allowed-tools\nrun_shell_command\(test -f done\)/,
      /--approval-mode\ndefault\n--model/,
    ],
    [
      "opencode",
      [{ type: "text", part: { text: pass } }, stepFinish("stop", 1)],
      /"edit":"allow","bash":\{"\*":"deny","test -f done":"allow"/,
      /"edit":"deny","bash":\{"\*":"deny"\}/,
    ],
  ])("%s may edit and run the checks as a worker, and only read as a judge", async (driver, events, works, reads) => {
    const worker = fakeCli(driver, `touch done; ${emit(...events)}`, { model: "m-1" });
    const judge = fakeCli(driver, emit(...events), { model: "m-2", permissions: "full" });
    expect((await plainProject({ agent: worker.spec, judge: judge.spec, checks: "test -f done && ls" }).run()).ok).toBe(
      true,
    );
    expect(worker.given("input")).toContain("Make a file named done");
    expect(worker.given("args") + worker.given("env")).toMatch(works);
    expect(judge.given("args") + judge.given("env")).toMatch(reads);
  });

  test("a judge that turns out to run the worker's model gives no success", async () => {
    const init = { type: "system", subtype: "init", model: "same-1" };
    const cli = (model, body) =>
      fakeCli("claude", `${body}; ${emit(init, claudeResult({ result: pass }))}`, { model }).spec;
    const result = await plainProject({ agent: cli("a-1", "touch done"), judge: cli("b-1", "true") }).run();
    expect(result.error.message).toBe("The judge ran same-1, as the worker did");
  });

  test("a CLI that never exits after its last event is ended, and its result kept", async () => {
    const nap = uniqueSleep();
    const it = plainProject({ agent: fakeCli("claude", `touch done; ${emit(claudeResult())}; ${nap}`).spec });
    const result = await it.run();
    expect(it.events(result, "worked")[0].attempt).toMatchObject({ ended: "finished", usage: { usd: 0.5 } });
    expect(processesWith(nap)).toEqual([]);
  });
});

describe("processes", () => {
  test("a stop ends the agent's whole tree, by force if need be, and keeps its work", async () => {
    const nap = uniqueSleep();
    const it = project({ agent: `trap '' TERM; ${nap} & setsid env -i ${nap} & touch half $OUT/going; wait` });
    const stop = new AbortController();
    const { result } = await it.start({ signal: stop.signal });
    await it.until("going");
    stop.abort();
    expect((await result).data.outcome).toBe("stopped");
    expect(processesWith(nap)).toEqual([]);
    expect(it.filesOn(await result)).toContain("half");
  });

  test("a daemon that an agent leaves is gone before the checks run", async () => {
    const nap = uniqueSleep();
    const it = plainProject({ agent: `(setsid ${nap} &); touch done`, checks: "ps -Ao args > $OUT/ps; test -f done" });
    expect((await it.run()).ok).toBe(true);
    expect(it.read("ps").split("\n")).not.toContain(nap);
  });

  test("floods of output are cut, keeping the end", async () => {
    const flood = "head -c 20000000 /dev/zero | tr '\\0' x; echo; echo The''End";
    const it = plainProject({
      agent: `cat > $OUT/prompt; ${flood}; yes | head -c 99999 > $TOOLRAIL_LOOP_NOTES; touch done`,
      checks: `test -f done || { ${flood}; false; }`,
    });
    const result = await it.run();
    expect(it.read("prompt")).toContain("TheEnd");
    expect(it.read("prompt").length).toBeLessThan(20_000);
    expect(statSync(join(it.folder, result.data.run_id, "logs/1.log")).size).toBeLessThan(1_100_000);
    expect(it.events(result, "worked")[0].notes).toHaveLength(4000);
  });

  test("credentials reach no agent, check or setup, and are masked if one finds them", async () => {
    onTestFinished(() => void vi.unstubAllEnvs());
    vi.stubEnv("SHOP_TOKEN", "shop-secret-value").stubEnv("MODEL_KEY", "model-secret-value");
    const host = { credentials: () => ({ SHOP_TOKEN: "shop-secret-value", MODEL_KEY: "model-secret-value" }) };
    const agent = { command: "env > $OUT/agent; echo $MODEL_KEY; cat found; touch done", pass_env: "MODEL_KEY" };
    const settings = { agent, setup: "env > $OUT/others", checks: "env >> $OUT/others; cat found; test -f done" };
    const it = plainProject(settings, { found: "shop-secret-value" }, { host });
    const result = await it.run();
    expect(it.read("agent")).toContain("MODEL_KEY=");
    expect(it.read("agent")).toContain(`TOOLRAIL_LOOP_RUN=${result.data.run_id}`);
    expect(it.read("agent")).not.toContain("SHOP_TOKEN");
    expect(it.read("others")).not.toContain("secret-value");
    const log = readFileSync(join(it.folder, result.data.run_id, "logs/1.log"), "utf8");
    expect(log + it.report(result) + JSON.stringify(it.loops.show(result.data.run_id))).not.toContain("secret-value");
  });
});

describe("an agent that is handed in", () => {
  test("works on an API's state without git, with notes and a cost", async () => {
    let open = 3;
    const prompts = [];
    const run = async ({ prompt }) => {
      prompts.push(prompt);
      open--;
      return { ended: "finished", text: "", notes: `${open} to go`, usage: { tokens: 10 } };
    };
    const host = {
      agentFor: () => ({ measures: ["tokens"], run }),
      read: async () => ({ ok: true, status: 200, data: open }),
    };
    const settings = { agent: { model: "small", tools: "shop_*" }, checks: { call: "shop_count", expect: 0 } };
    const result = await project(settings, {}, { host, isRepository: false }).run();
    expect(result.data).toMatchObject({ outcome: "succeeded", iterations: 3, branch: null, cost: { tokens: 30 } });
    expect(prompts[1]).toContain("2 to go");
  });

  test("blocks the run if it keeps throwing, and is refused where there is none", async () => {
    const host = { agentFor: () => ({ measures: [], run: () => Promise.reject(new Error("No key")) }) };
    expect((await plainProject({ agent: { model: "small" } }, {}, { host }).run()).error.message).toContain("No key");
    await expect(plainProject({ agent: { model: "small" } }).run()).rejects.toThrow("no built-in agent");
  });
});
