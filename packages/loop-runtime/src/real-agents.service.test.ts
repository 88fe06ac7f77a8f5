// The open-source coding CLIs themselves, against the mock model. They only ever run in a network namespace that has
// nothing but loopback, with an empty environment and home, and with their telemetry off.
import { execFile } from "node:child_process";
import { cpSync, readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { dirname, join } from "node:path";
import { promisify } from "node:util";
import { commitAll, git, servicesFolder, tempFolder } from "@toolrail/testing";
import { beforeAll, describe, expect, test, vi } from "vitest";

vi.setConfig({ testTimeout: 300_000 });

const PACKAGES = ["@openai/codex@0.177.4", "@google/gemini-cli@0.72.0", "opencode-ai@1.19.5"];
const INSTALLED = join(servicesFolder(), "agents");
const EXAMPLE = join(import.meta.dirname, "../../../examples/repair/project");
const run = promisify(execFile);

beforeAll(async () => {
  const flags = ["--save-exact", "--ignore-scripts", "--prefer-offline", "--no-audit", "--no-fund"];
  await run("npm", ["install", "--prefix", INSTALLED, ...flags, ...PACKAGES]);
}, 900_000);

const FIXED = readFileSync(join(EXAMPLE, "src/basket.js"), "utf8")
  .replace("line.cents,", "line.cents * line.quantity,")
  .replace("cents - percent", "Math.round(cents * (1 - percent / 100))");
const CHECK = "node --test test/basket.js";
const call = (name, input) => ({ calls: [[name, input]] });
const DONE = { text: "Both are fixed." };

const AGENTS = {
  codex: {
    agent: { driver: "codex", executable: join(INSTALLED, "node_modules/.bin/codex"), model: "mock" },
    files: {
      ".codex/config.toml": `
        model_provider = "mock"
        check_for_update_on_startup = false
        analytics.enabled = false
        feedback.enabled = false
        otel = { exporter = "none", trace_exporter = "none", metrics_exporter = "none" }
        features = { plugins = false, apps = false }
        [model_providers.mock]
        name = "mock"
        base_url = "http://$MODEL/v1"
        stream_max_retries = 0
        request_max_retries = 0`,
    },
    shell: (cmd) => call("exec_command", { cmd, login: false, yield_time_ms: 30_000 }),
    fix: call("exec_command", { cmd: `cat > src/basket.js <<'END'\n${FIXED}END`, login: false }),
  },
  gemini: {
    agent: { driver: "gemini", executable: join(INSTALLED, "node_modules/.bin/gemini"), model: "gemini-2.5-pro" },
    env: { GEMINI_API_KEY: "mock", GOOGLE_GEMINI_BASE_URL: "http://$MODEL" },
    files: {
      ".gemini/settings.json": JSON.stringify({
        security: { auth: { selectedType: "gemini-api-key" } },
        privacy: { usageStatisticsEnabled: false },
        telemetry: { enabled: false },
        general: { enableAutoUpdate: false, enableAutoUpdateNotification: false, maxAttempts: 1 },
      }),
    },
    shell: (command) => call("run_shell_command", { command }),
    fix: call("write_file", { file_path: "src/basket.js", content: FIXED }),
  },
  opencode: {
    // Its install script would only pick this file.
    agent: {
      driver: "opencode",
      executable: join(INSTALLED, `node_modules/opencode-linux-${process.arch}/bin/opencode`),
      model: "mock/mock",
    },
    env: Object.fromEntries(
      ["AUTOUPDATE", "MODELS_FETCH", "DEFAULT_PLUGINS", "LSP_DOWNLOAD"].map((name) => [
        `OPENCODE_DISABLE_${name}`,
        "1",
      ]),
    ),
    files: {
      ".config/opencode/opencode.json": JSON.stringify({
        share: "disabled",
        experimental: { openTelemetry: false },
        provider: {
          mock: {
            npm: "@ai-sdk/openai-compatible",
            options: { baseURL: "http://$MODEL/v1", apiKey: "mock" },
            models: { mock: { cost: { input: 1000, output: 0 } } },
          },
        },
      }),
    },
    shell: (command) => call("bash", { command, description: "Run it" }),
    fix: call("write", { filePath: "src/basket.js", content: FIXED }),
  },
};

/** Runs the example's loop with a real agent, to which the model gives `replies` in order. */
async function repair({ agent, env, files }, replies, settings = {}) {
  const directory = tempFolder();
  cpSync(EXAMPLE, directory, { recursive: true });
  commitAll(directory);
  const limits = { iterations: 1, iteration_minutes: 3, wait_minutes: 0.01 };
  const loop = { goal: "Make the failing tests pass", checks: CHECK, agent, limits, ...settings };
  const isolated = ["--dev-bind", "/", "/", "--unshare-net", "--die-with-parent"];
  const node = [
    process.execPath,
    "--conditions=@toolrail/source",
    "--import",
    createRequire(import.meta.url).resolve("tsx"),
  ];
  const running = run("bwrap", [...isolated, ...node, join(import.meta.dirname, "../test/isolated-run.ts")], {
    env: {
      HOME: tempFolder(),
      PATH: `${dirname(process.execPath)}:/usr/bin:/bin`,
      DO_NOT_TRACK: "1",
      npm_config_offline: "true",
    },
    maxBuffer: 2 ** 26,
  });
  running.child.stdin.end(JSON.stringify({ loop, env, files, replies, directory, folder: tempFolder() }));
  const result = JSON.parse((await running).stdout);
  expect(result.rejections).toEqual([]);
  return { ...result, source: () => git(directory, "show", `${result.branch}:src/basket.js`) };
}

const { codex, gemini, opencode } = AGENTS;
const sandboxFor = (name) => ({
  network: "$MODEL",
  env: "npm_config_offline",
  read: Object.keys(AGENTS[name].files).map((file) => `~/${file}`),
});

test.each(Object.keys(AGENTS))("%s fixes the example and runs its check", async (name) => {
  const { fix, shell } = AGENTS[name];
  const result = await repair(AGENTS[name], [fix, shell(CHECK), DONE]);
  expect(result, result.log).toMatchObject({
    outcome: "succeeded",
    attempts: [{ ended: "finished" }],
    cost: { tokens: 330 },
  });
  expect(result.source()).toBe(FIXED.trim());
  expect(result.requests.at(-1).results.at(-1)).toContain("fail 0");
});

test.each([
  ["gemini", ["--acp", "--skip-trust", "--model", gemini.agent.model]],
  ["opencode", ["acp"], opencode.agent.model],
])("%s fixes the example over the Agent Client Protocol", async (name, args, model) => {
  const { agent, fix, shell } = AGENTS[name];
  const overAcp = { driver: "acp", executable: agent.executable, args, model };
  const result = await repair({ ...AGENTS[name], agent: overAcp }, [fix, shell(CHECK), DONE]);
  expect(result, result.log).toMatchObject({ outcome: "succeeded", attempts: [{ ended: "finished", denials: [] }] });
  expect(result.requests.at(-1).results.at(-1)).toContain("fail 0");
  expect(result.cost.complete).toBe(false);
});

test.each(Object.keys(AGENTS))("%s fixes the example in the sandbox", async (name) => {
  const { fix, shell } = AGENTS[name];
  const result = await repair(AGENTS[name], [fix, shell(CHECK), DONE], { sandbox: sandboxFor(name) });
  expect(result, result.log).toMatchObject({ outcome: "succeeded", cost: { tokens: 330 } });
  expect(result.requests.at(-1).results.at(-1)).toContain("fail 0");
});

test.each([
  ["codex", codex.shell("cat src/basket.js")],
  ["gemini", call("read_file", { file_path: "src/basket.js" })],
  ["opencode", call("read", { filePath: "src/basket.js" })],
])("%s can only read in the sandbox when it may not edit", async (name, reading) => {
  const { agent, fix } = AGENTS[name];
  const reader = { ...AGENTS[name], agent: { ...agent, permissions: "read" } };
  const result = await repair(reader, [reading, fix, DONE], { sandbox: sandboxFor(name) });
  expect(result.requests[1]?.results[0], result.log).toContain("wrong on purpose");
  expect(result.source()).not.toBe(FIXED.trim());
});

describe("Codex", () => {
  test("reaches the network under edit, and a turn that is cut off is charged and waited for", async () => {
    const fetching = codex.shell(
      `node -e 'net.connect(new URL("http://$MODEL").port, "127.0.0.1", () => { console.log(6 * 7000); process.exit() })'`,
    );
    const result = await repair(codex, [fetching, { text: "Half", cut: "end" }]);
    expect(result.attempts, result.log).toMatchObject([{ ended: "rate_limited", usage: { tokens: 110 } }]);
    expect(result.attempts[0].detail).toContain("stream disconnected");
    expect(result.requests[1].results[0]).toContain("42000");
  });
});

describe("Gemini CLI", () => {
  test("expands no @path in the prompt, and its quota error is waited for", async () => {
    const result = await repair(gemini, [{ status: 429, text: "Quota exceeded, limit: 0" }], {
      goal: "See @src/basket.js",
    });
    expect(result.attempts, result.log).toMatchObject([{ ended: "rate_limited" }]);
    expect(result.requests[0].task).toContain("@src/basket.js");
    expect(result.requests[0].task).not.toContain("wrong on purpose");
  });
});

describe("opencode", () => {
  test("is charged for its subagents", async () => {
    const delegate = call("task", { description: "Fix", prompt: "Fix the basket", subagent_type: "general" });
    const result = await repair(opencode, [delegate, opencode.fix, DONE, DONE]);
    expect(result, result.log).toMatchObject({ outcome: "succeeded", cost: { tokens: 440, complete: true } });
    expect(result.cost.usd).toBeCloseTo(0.4);
  });
});
