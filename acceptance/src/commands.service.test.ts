// Runs the commands that each page shows, in order, from an empty home.
import { symlinkSync } from "node:fs";
import { dirname, join } from "node:path";
import { startMockModel } from "@toolrail/example-mock-model";
import { startShop } from "@toolrail/example-shop";
import { CLI, freePort, httpUpstream, startGitea, startTemporal, stdioUpstream, tempFolder } from "@toolrail/testing";
import { execa } from "execa";
import { afterAll, beforeAll, expect, onTestFinished, test } from "vitest";
import { readBlocks } from "./markdown.ts";
import { readSteps, toScript, writeFileCommand } from "./page-script.ts";
import { filesMatching, ROOT } from "./workspace.ts";

const ADD_SHOP = "toolrail add http://127.0.0.1:4010/openapi.yaml --namespace shop --auth-env SHOP_TOKEN";
const SERVE = 'serving toolrail serve --port "$PORT"';
const COMMIT = "git init -q; git add -A; git -c user.name=Test -c user.email=test@toolrail.invalid commit -qm Start";

const LOOP_PROJECT = {
  files: { "package.json": { scripts: { test: "test -f fixed" } }, "package-lock.json": { lockfileVersion: 3 } },
  before: [COMMIT],
};
// No coding agent is ever run.
const FAKE_AGENT = { "agent: claude": "agent: { command: [touch, fixed] }" };

let gitea;
beforeAll(async () => {
  gitea = await startGitea();
  const headers = { authorization: `Bearer ${gitea.token}`, "content-type": "application/json" };
  const post = (path, body) =>
    fetch(`${gitea.url}/api/v1${path}`, { method: "POST", headers, body: JSON.stringify(body) });
  await post("/orgs", { username: "acme" });
  await post("/orgs/acme/repos", { name: "site" });
});
afterAll(() => gitea?.stop());

const withGitea = () => ({ before: [], swap: { "https://git.example.com": gitea.url, YOUR_TOKEN: gitea.token } });

async function withModel() {
  const mock = await startMockModel(({ task, turn }) =>
    turn === 1 && task.includes("Order") ? { calls: [["call", { tool: "shop_createCart" }]] } : { text: "It is $12." },
  );
  onTestFinished(() => mock.close());
  const models = `models: { claude: { provider: anthropic, model: mock, base_url: "${mock.url}" } }`;
  return [ADD_SHOP, writeFileCommand("~/.toolrail/config.yaml", models)];
}

/**
 * What a page takes for granted: `files` in the working folder, commands run `before` it (by default, adding the shop),
 * and text to `swap` for what is here.
 */
const SETTINGS = {
  "README.md": withGitea,
  "apps/cli/README.md": withGitea,
  "apps/loop/README.md": () => ({ ...LOOP_PROJECT, swap: FAKE_AGENT }),
  "docs/a2a.md": () => ({
    before: [ADD_SHOP, "export TOOLRAIL_TOKEN=a-token-for-this-test", SERVE],
    swap: { "}] } } }'": `}] } } }' | grep TASK_STATE_COMPLETED` },
  }),
  "docs/agent.md": async () => ({ before: await withModel() }),
  "docs/deployment.md": () => ({
    before: ["export CI_TOKEN=a-token-for-this-test"],
    swap: {
      "https://api.example.com/openapi.json": "http://127.0.0.1:4010/openapi.yaml",
      "nano ": "touch ",
      "curl http": `${SERVE}; curl --fail http`,
    },
  }),
  "docs/documents.md": () => ({
    before: [writeFileCommand("~/.toolrail/catalog/orders.md", "# Refunds\nCancel the order.")],
  }),
  "docs/eval.md": async () => ({
    before: await withModel(),
    swap: { ask_3f9c0a1b2c3d: `$(toolrail ask "Order some tea" | grep -o 'ask_[0-9a-f]*' | head -1)` },
  }),
  "docs/grading.md": () => ({
    files: {
      "scores.json": readBlocks(join(ROOT, "docs/grading.md")).find(({ text }) => text.includes('"scores"')).text,
    },
    swap: {
      "  judge: claude": "",
      "toolrail grade shop --import-scores": "cp scores.json judge/shop_getOrder; toolrail grade shop --import-scores",
    },
  }),
  "docs/loops.md": () => ({ ...LOOP_PROJECT, swap: FAKE_AGENT }),
  "docs/mcp-servers.md": async () => {
    const [local, remote] = [
      stdioUpstream(),
      await httpUpstream({ "tools/list": () => ({ tools: [{ name: "find" }] }) }),
    ];
    const servers = JSON.stringify({ mcpServers: { odd: { command: local.command, args: local.args } } });
    return {
      before: [
        "mkdir ~/notes; export EXAMPLE_TOKEN=a-token-for-this-test",
        writeFileCommand("~/.cursor/mcp.json", servers),
      ],
      swap: {
        "npx -y @modelcontextprotocol/server-filesystem": join(
          ROOT,
          "acceptance/node_modules/.bin/mcp-server-filesystem",
        ),
        "https://mcp.example.com": remote.url,
      },
    };
  },
  "docs/schema-file.md": () => ({ before: [] }),
  "docs/server.md": () => ({ swap: { "toolrail serve ": `${SERVE} ` } }),
  "docs/temporal.md": async () => {
    const temporal = await startTemporal();
    onTestFinished(() => temporal.stop());
    const adapters = join(ROOT, "acceptance/node_modules");
    return {
      files: { "loop.yaml": "goal: Fix it\nchecks: [test -f fixed]\nagent: { command: [touch, fixed] }" },
      before: [
        COMMIT,
        "git init -q --bare ~/remote.git; git remote add origin ~/remote.git",
        `mkdir -p ~/.toolrail; ln -s ${adapters} ~/.toolrail/node_modules`,
      ],
      swap: {
        "temporal server start-dev": ":",
        "127.0.0.1:7233": temporal.address,
        "toolrail loop worker":
          "toolrail loop worker 2> ~/said & until grep -s Taking ~/said; do kill -0 $!; sleep 1; done",
      },
    };
  },
  "docs/tutorial.md": async () => {
    const args = { cart_id: "cart_1", product_id: "prod_1", quantity: 2 };
    const mock = await startMockModel(({ turn }) =>
      turn === 1 ? { calls: [["call", { tool: "shop_addCartItem", args }]] } : { text: "Done." },
    );
    onTestFinished(() => mock.close());
    return {
      before: ["unset SHOP_TOKEN"],
      swap: {
        "model: claude-sonnet-5-5": `model: mock, base_url: "${mock.url}"`,
        "cofee\"}'": `cofee"}' > error.json || true; grep '"category":"coffee"' error.json`,
        w_0mycpn86i0000d094c1070344: "$(toolrail history --limit 1 | grep -o 'w_[0-9a-z]*')",
        "toolrail remove": 'toolrail history | grep \'"undone".*"succeeded"\'; toolrail remove',
      },
    };
  },
  "examples/shop/README.md": () => ({
    before: [
      `mkdir -p examples/shop; cp ${ROOT}/examples/shop/*.yaml examples/shop`,
      'sed -i.old "s|^base_url: .*|base_url: http://127.0.0.1:4010|" examples/shop/ordering.yaml',
    ],
    swap: { "npm start -- ": "toolrail " },
  }),
};

const PAGES = filesMatching("*.md", ":!:packages", ":!:.changeset", ":!:*CHANGELOG.md")
  .map((page) => ({ page, steps: readSteps(join(ROOT, page)) }))
  .filter(({ steps }) => steps.length > 0);

test("every page that has settings here has commands", () => {
  expect(PAGES.map(({ page }) => page)).toEqual(expect.arrayContaining(Object.keys(SETTINGS)));
});

test.for(PAGES)("$page", { timeout: 180_000 }, async ({ page, steps }) => {
  const { files = {}, before = [ADD_SHOP], swap = {} } = (await SETTINGS[page]?.()) ?? {};
  const [shop, port] = [await startShop(), String(await freePort())];
  onTestFinished(() => shop.close());

  let script = toScript([...before, ...steps]);
  for (const [text, replacement] of Object.entries(swap)) {
    expect(script).toContain(text);
    script = script.replaceAll(text, () => replacement);
  }
  script = script.replaceAll("http://127.0.0.1:4010", shop.url).replaceAll("127.0.0.1:8750", `127.0.0.1:${port}`);

  const PATH = [builtApps(), dirname(process.execPath), "/usr/bin", "/bin"].join(":");
  const env = { PATH, HOME: tempFolder(), SHOP_TOKEN: shop.token, PORT: port, npm_config_offline: "true" };
  const options = { cwd: tempFolder(files), env, extendEnv: false, stdin: "ignore", all: true, reject: false };
  const { exitCode, all } = await execa("bash", ["-c", script], options);
  expect(exitCode, all.slice(-3000)).toBe(0);
});

/** A folder that holds the three programs. */
function builtApps() {
  const files = {
    toolrail: CLI,
    "toolrail-loop": join(ROOT, "apps/loop/bin/toolrail-loop.js"),
  };
  const folder = tempFolder();
  for (const [name, file] of Object.entries(files)) symlinkSync(file, join(folder, name));
  return folder;
}
