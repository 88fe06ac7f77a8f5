import { startMockModel } from "@toolrail/example-mock-model";
import { tempFolder } from "@toolrail/testing";
import { expect, onTestFinished, test } from "vitest";
import { openHome } from "./index.ts";

function homeWith(models, dotenv = "") {
  const home = openHome({ folder: tempFolder({ "config.yaml": { models }, ".env": dotenv }), env: {} });
  onTestFinished(home.close);
  return home;
}

test("a model gets the key that is named for it, and no other", async () => {
  const mock = await startMockModel(({ model }) => ({ text: `I am ${model}`, usage: [7, 2] }));
  onTestFinished(mock.close);
  const home = homeWith(
    {
      local: { provider: "OpenAI", model: "small", base_url: mock.url },
      judge: { provider: "openai", model: "large", base_url: `${mock.url}/`, key_env: "JUDGE_KEY" },
    },
    "OPENAI_API_KEY=sk-general\nJUDGE_KEY=sk-judge",
  );
  expect(await (await home.model()).data.complete("Who?")).toEqual({
    text: "I am small",
    usage: { input_tokens: 7, output_tokens: 2 },
  });
  expect((await (await home.model("judge")).data.complete("Who?")).text).toBe("I am large");
  expect(mock.requests.map(({ headers }) => headers.authorization)).toEqual([undefined, "Bearer sk-judge"]);
});

test("says what is missing", async () => {
  expect((await homeWith(undefined).model()).error.code).toBe("NO_MODEL");
  const home = homeWith({ claude: { provider: "anthropic", model: "m" } });
  expect((await home.model("constructor")).error).toMatchObject({ code: "UNKNOWN_MODEL", valid_options: ["claude"] });
  expect((await home.model()).error.message).toBe("The model claude is missing ANTHROPIC_API_KEY");
  expect((await home.doctor()).data).toContainEqual(expect.objectContaining({ check: "models", status: "warning" }));
});

test.each(["key_env", "api_key"])("a key pasted as %s is refused, and not shown", async (field) => {
  const { error } = await homeWith({ m: { provider: "openai", model: "m", [field]: "gsk_Secret123" } }).model();
  expect(error.code).toBe("INVALID_FILE");
  expect(JSON.stringify(error)).not.toContain("Secret123");
});
