import { rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { openHome } from "@toolrail/home";
import { CLI, cliIn, tempFolder } from "@toolrail/testing";
import { connectMcp, SDK_LINES } from "@toolrail/testing/mcp";
import { expect, onTestFinished, test } from "vitest";

const GUIDE = `# Orders

## Refunds

Refund a payment within 30 days.

\`\`\`sh
# not a heading
\`\`\`

## Shipping

Parcels leave on Mondays.
`;
const prompts = {
  refund: {
    description: "Refund an order",
    arguments: { order: null, why: { required: false } },
    text: "Refund {{order}}. {{ why }}",
  },
  broken: { text: "{{nothing}}" },
};
const FILES = {
  "catalog/how to/guide.md": GUIDE,
  "catalog/shop.json": { namespace: "shop", base_url: "http://127.0.0.1:1", prompts },
  ".env": "SECRET=1",
};
const REFUNDS = {
  file: "how to/guide.md",
  lines: [3, 9],
  heading: "Orders > Refunds",
  text: GUIDE.split("\n").slice(2, 9).join("\n"),
  score: expect.any(Number),
};

function libraryOf(files) {
  const home = openHome({ folder: tempFolder(files), env: {} });
  onTestFinished(home.close);
  return { home, search: (query, context) => home.gateway.library.search({ query }, context) };
}

test.each([GUIDE, `\uFEFF${GUIDE.replaceAll("\n", "\r\n")}`])(
  "a passage comes with its file and lines (%#)",
  async (text) => {
    const { search } = libraryOf({ "catalog/how to/guide.md": text });
    expect((await search('How are "payments" refunded?')).data).toEqual([REFUNDS]);
  },
);

test("passages follow their files, and a long one is cut with nothing lost", async () => {
  const { home, search } = libraryOf(FILES);
  await search("refund");
  rmSync(join(home.paths.catalog, "how to"), { recursive: true });
  writeFileSync(join(home.paths.catalog, "LONG.MD"), `${"word ".repeat(3000)}refund`);
  writeFileSync(join(home.paths.catalog, "bad.md"), Buffer.from([0xff, 0xfe, 0x41]));
  const { data, warnings } = await search("refund");
  expect(data).toMatchObject([{ file: "LONG.MD", lines: [1, 1], text: expect.stringMatching(/^.{1,2000}refund$/) }]);
  expect(warnings).toEqual([expect.stringContaining("bad.md: is not UTF-8")]);
});

test("a caller with a selection sees no documents, and a bad prompt is reported", async () => {
  const { home, search } = libraryOf({ ...FILES, "config.yaml": { selections: { few: "shop" } } });
  expect((await search("refund", { selection: "few" })).data).toEqual([]);
  expect((await home.check()).error.message).toContain("prompts.broken has a {{name}}");
});

test("search --docs", async () => {
  expect((await cliIn(tempFolder(FILES))("search", "--docs", "refund")).result.data).toEqual([REFUNDS]);
});

test.each(SDK_LINES)("a client on SDK %s gets search_docs, resources and prompts", async (line) => {
  const { client, use } = await connectMcp(line, {
    command: process.execPath,
    args: [CLI, "mcp"],
    env: { TOOLRAIL_HOME: tempFolder(FILES) },
  });
  expect((await client.listTools()).tools.map(({ name }) => name)).toContain("search_docs");
  expect((await use("search_docs", { query: "refund" })).data).toEqual([REFUNDS]);

  const [{ uri }] = (await client.listResources()).resources;
  expect((await client.readResource({ uri })).contents[0].text).toBe(GUIDE);
  await expect(client.readResource({ uri: "toolrail://docs/../.env" })).rejects.toThrow("no document");

  expect((await client.listPrompts()).prompts.map(({ name }) => name)).toEqual(["shop_refund"]);
  const { messages } = await client.getPrompt({ name: "shop_refund", arguments: { order: "{{why}} $&" } });
  expect(messages[0].content.text).toBe("Refund {{why}} $&. ");
  await expect(client.getPrompt({ name: "shop_refund" })).rejects.toThrow("order is required");
});
