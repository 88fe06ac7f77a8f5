import { join } from "node:path";
import { inspectOpenApi } from "@toolrail/openapi-adapter";
import { readDocument } from "@toolrail/schema-core";
import { httpUpstream, stdioUpstream, tempFolder } from "@toolrail/testing";
import { documentWith, homeWith, names } from "@toolrail/testing/home";
import fc from "fast-check";
import { expect, test } from "vitest";

const fileWith = (name, content) => join(tempFolder({ [name]: content }), name);
const wiki = () => httpUpstream({ "tools/list": () => ({ tools: [{ name: "front" }] }) });

test.each([
  ["a schema file", (server) => ({ namespace: "odd", mcp: server })],
  ["a client's file", (server) => ({ mcpServers: { odd: server } })],
])("%s starts no program until a person has seen its command", async (_, wrap) => {
  const { command, args, starts } = stdioUpstream();
  const file = fileWith(
    "mcp-weather-openapi.json",
    wrap({ command, args: [...args, "two words"], env: { MODE: "quiet" } }),
  );
  const home = homeWith();
  const asked = [];
  const refusals = [await home.add(file), await home.add(file, { confirm: (question) => void asked.push(question) })];
  expect(refusals.map(({ error }) => error.code)).toEqual(Array(2).fill("CONFIRMATION_REQUIRED"));
  expect(asked).toEqual([{ file, actions: [expect.stringMatching(/^run MODE=quiet \S*node .* "two words"$/)] }]);
  expect([starts(), await names(home)]).toEqual([[], []]);
});

test.each(["mcp.json", "claude_desktop_config.json"])(
  "%s is added with nobody to ask, but not after a no",
  async (name) => {
    const { command, args } = stdioUpstream();
    const [file, home] = [fileWith(name, { mcpServers: { odd: { command, args } } }), homeWith()];
    expect((await home.add(file, { confirm: () => false })).error.code).toBe("CONFIRMATION_REQUIRED");
    expect((await home.add(file)).data.tools).toBe(4);
  },
);

test("a file sends none of the user's variables unasked, and needs no leave to send its own", async () => {
  const { url, sent } = await wiki();
  const home = homeWith({ ".env": "GITHUB_TOKEN=mine" });
  const sending = (token) =>
    fileWith("api.json", { servers: { wiki: { url, headers: { Authorization: `Bearer ${token}` } } } });
  const { error } = await home.add(sending(`\${GITHUB_TOKEN}`));
  expect([error.actions, sent("initialize")]).toEqual([[`send your GITHUB_TOKEN to ${url}`], []]);
  expect((await home.add(sending("its-own"))).data.tools).toBe(1);
});

test("VS Code's mcp.json is read as VS Code reads it", async () => {
  const { command, args } = stdioUpstream();
  const project = tempFolder({
    ".env": "FROM_FILE=warn",
    ".vscode/mcp.json": `\uFEFF// Our servers\r
{\r
  "inputs": [{ "id": "api-key", "type": "promptString" },],\r
  "servers": {\r
    /* "old": { "url": "http://127.0.0.1:1" }, */\r
    "odd": {\r
      "command": ${JSON.stringify(command)}, // absolute\r
      "args": ${JSON.stringify(args)},\r
      "envFile": "\${workspaceFolder}/.env",\r
      "env": { "DOCS": "\${workspaceFolder}/docs//*", "KEY": "\${input:api-key}", },\r
    },\r
  },\r
}`,
  });
  const home = homeWith({ ".env": "ODD_API_KEY=k" });
  const { data } = await home.add(join(project, ".vscode/mcp.json"), { confirm: () => true });
  expect((await readDocument(data.wrote[0])).value.mcp.env).toEqual({
    FROM_FILE: "warn",
    DOCS: `${project}/docs//*`,
    KEY: { $env: "ODD_API_KEY" },
  });
});

test("a fault in a client's file with comments is reported at its own line", async () => {
  const file = fileWith("mcp.json", '// one\n{ "servers": {\n/* three\nfour */ "a": { "url": "x" }\n"b": {} } }');
  expect((await homeWith().add(file)).error.message).toContain("mcp.json:5: is not valid JSON");
});

const awkward = fc.string({
  unit: fc.oneof(
    fc.constantFrom(
      ..."\n\r\t \u00A0\u0085\u2028\uFEFF:#-'\"`\\&*!|>%@{[",
      "```",
      "“a”",
      "‘",
      "<<",
      "2001-01-01",
      "0o7",
      "1_0",
      "no",
      "---",
      "null",
      "1e3",
      "//",
    ),
    fc.string({ unit: "grapheme", maxLength: 1 }),
  ),
  minLength: 1,
});

test("any text is read back as it was from the schema file that add writes", async () => {
  const home = homeWith();
  await fc.assert(
    fc.asyncProperty(awkward, async (text) => {
      const document = documentWith({ info: { title: text, description: text } });
      const schemaFile = {
        namespace: "y",
        description: text,
        base_url: "http://127.0.0.1:1",
        tools: { a: { description: `A${text}`, method: "GET", path: "/" } },
      };
      const written = async (content) => {
        const added = await home.add(fileWith("x.json", content), { force: true, baseUrl: schemaFile.base_url });
        expect(added).toMatchObject({ ok: true });
        return (await readDocument(added.data.wrote[0])).value;
      };
      expect((await written(document)).description ?? "").toBe(
        inspectOpenApi(document, { namespace: "x" }).description,
      );
      expect(await written(schemaFile)).toEqual(schemaFile);
    }),
    { seed: 1, numRuns: 15 },
  );
});

test("a schema file in JSON may hold comments", async () => {
  const text =
    '// mine\n{ "namespace": "y", "base_url": "http://127.0.0.1:1", // here\n"tools": { "a": { "description": "A", "method": "GET", "path": "/" }, } }';
  const home = homeWith();
  await home.add(fileWith("y.json", text));
  expect(await names(home)).toEqual(["y_a"]);
});

test("a URL with no scheme, and a client's file given to check, are told apart from broken files", async () => {
  const home = homeWith();
  expect((await home.add("localhost:1/api.json")).error.next_step).toContain("start it with https://");
  expect((await home.check(fileWith("mcp.json", { mcpServers: {} }))).error.message).toContain(
    "only toolrail add takes",
  );
});
