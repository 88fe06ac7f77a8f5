import { tempFolder } from "@toolrail/testing";
import { expect, onTestFinished, test } from "vitest";
import { openHome } from "./index.ts";

const add = { description: "Add", method: "POST", path: "/" };
const hand = { namespace: "hand", base_url: "http://127.0.0.1:1", tools: { add } };

function homeWith(files) {
  const home = openHome({ folder: tempFolder({ "catalog/hand.json": hand, ...files }), env: {} });
  onTestFinished(home.close);
  return home;
}

test("check and doctor name each pattern that matches no tool", async () => {
  const home = homeWith({
    "config.yaml": [
      "policy: { deny: [hand_ad], confirm: [write], allow: [hand_*] }",
      "callers: { ci: { token_env: CI_TOKEN, policy: { deny: [zzz_*] } } }",
    ].join("\n"),
  });
  const messages = [
    "hand_ad in deny matches no tool; did you mean hand_add?",
    "zzz_* in deny of the caller ci matches no tool",
  ];
  const problems = messages.map((message) => ({ severity: "warning", file: home.paths.config, message }));
  expect((await home.check()).data.problems).toEqual(problems);
  expect((await home.doctor()).data.filter(({ check }) => check === "policy").map(({ message }) => message)).toEqual(
    messages,
  );
});

test.each([
  ["foot_add", /foot\.yaml, which is broken.*toolrail check/],
  ["other_thing", /a\.yaml, which is broken/],
  ["hand_ad", /^Use a name/],
  ["hand_zzzzzz", /earch for the tool/],
])("%s is put down to a broken file only if that is likely", async (tool, advice) => {
  const { gateway } = homeWith({ "catalog/a.yaml": "tools: [", "catalog/foot.yaml": "tools: [" });
  expect((await gateway.call({ tool })).error).toMatchObject({
    code: "UNKNOWN_TOOL",
    next_step: expect.stringMatching(advice),
  });
});

test("a write is not suggested for a name that could mean another", async () => {
  const tool = (method) => ({ description: "A tool", method, path: "/" });
  const tools = { subscribe: tool("POST"), deleteUsers: tool("DELETE"), listUsers: tool("GET") };
  const { gateway } = homeWith({ "catalog/n.yaml": { namespace: "n", base_url: "http://127.0.0.1:1", tools } });
  const meant = async (name) => /did you mean (\w+)/.exec((await gateway.call({ tool: name })).error.message)?.[1];
  for (const name of ["n_unsubscribe", "n_deleteUser", "Users"]) expect(await meant(name)).toBeUndefined();
  expect([await meant("n_listUser"), await meant("n_subscrbie"), await meant("deleteUsers")]).toEqual([
    "n_listUsers",
    "n_subscribe",
    "n_deleteUsers",
  ]);
});
