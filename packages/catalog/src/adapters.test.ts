import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { isUrl, readText } from "@toolrail/schema-core/files";
import { serve, tempFolder } from "@toolrail/testing";
import { names, openHome } from "@toolrail/testing/home";
import { expect, onTestFinished, test } from "vitest";

const post = (name, { base_url, auth = [] }, effect = "read") => ({
  name,
  namespace: name.split("_")[0],
  description: name,
  effect,
  requires: auth.map(({ env }) => env),
  input: { type: "object", properties: { query: { type: "string" } } },
  binding: {
    kind: "http",
    base_url,
    auth,
    timeout_seconds: 30,
    method: "POST",
    path: "",
    parameters: [],
    body: { media_type: "application/json" },
  },
});

async function readFields(location, auth, host) {
  if (!isUrl(location)) return readText(location).match(/(?<=^field )\w+/gm);
  const outcome = await host.send(post("query_describe", { base_url: location, auth }), { query: "describe" });
  if (!outcome.ok) throw new Error(outcome.error.message);
  return outcome.data.fields;
}

const toLoaded = (fields, service) => ({
  tools: fields.map((field) => ({
    ...post(`${service.namespace}_${field}`, service),
    binding: { ...post("", service).binding, kind: "query" },
  })),
  problems: [],
  files: [],
});

/** A query language whose service describes itself only to a POST, and whose files are neither JSON nor YAML. */
const queryAdapter = {
  key: "query",
  importer: async (file, service) => toLoaded(JSON.parse(readText(file)), service),
  async detect(input, host) {
    const isFile = input.kind === "path" && input.location.endsWith(".query");
    if (!isFile && !(input.kind === "unreadable" && isUrl(input.location))) return undefined;
    const fields = await readFields(input.location, host.auth && [host.auth], host);
    const settings = { namespace: "q", ...(!isFile && { base_url: input.location }) };
    return {
      proposals: [{ settings, copy: JSON.stringify(fields), load: async (_, service) => toLoaded(fields, service) }],
    };
  },
  async refresh({ from, service }, host) {
    const fields = await readFields(from, service.auth, host);
    return { copy: JSON.stringify(fields), loaded: toLoaded(fields, service) };
  },
  async executor(host) {
    const http = await host.http();
    const asHttp = (tool) => ({ ...tool, binding: { ...tool.binding, kind: "http" } });
    return {
      execute: (tool, _, options) => http.execute(asHttp(tool), { query: tool.name }, options),
      preview: (tool) => http.preview(asHttp(tool), { query: tool.name }),
    };
  },
};

function open(adapters) {
  const home = openHome({ folder: tempFolder(), env: { TOKEN: "the-token-of-the-service" }, adapters });
  onTestFinished(home.close);
  return home;
}

test("an adapter can add and refresh a URL that must be introspected, and send calls through the HTTP executor", async () => {
  const fields = ["beds"];
  const { url } = await serve(({ method, headers, body }) => {
    if (method !== "POST") return { status: 405 };
    if (headers.authorization !== "Bearer the-token-of-the-service") return { status: 401 };
    return { json: { fields, asked: JSON.parse(body).query } };
  });
  const home = open([queryAdapter]);

  expect(await home.add(`${url}/query`, { authEnv: "TOKEN" })).toMatchObject({ data: { tools: 1 } });
  expect(readFileSync(join(home.paths.catalog, "q.yaml"), "utf8")).toContain("query: .documents/q.json");
  fields.push("rows");
  expect((await home.refresh()).data.namespaces).toMatchObject([{ added: ["q_rows"] }]);
  expect((await home.gateway.call({ tool: "q_rows" })).data.asked).toBe("q_rows");
});

test("an adapter can check, add, refresh and remove a file that is not JSON or YAML", async () => {
  const file = join(tempFolder({ "garden.query": "} {\nfield beds" }), "garden.query");
  const home = open([queryAdapter]);

  expect((await home.check(file)).data.tools).toBe(1);
  await home.add(file, { namespace: "garden", baseUrl: "http://127.0.0.1:1" });
  writeFileSync(file, "field rows");
  await home.refresh("garden");
  expect(await names(home)).toEqual(["garden_rows"]);
  await home.remove("garden");
  expect(await names(home)).toEqual([]);
});

test("refresh says so when an adapter cannot read its source again", async () => {
  const file = join(tempFolder({ "garden.query": "field beds" }), "garden.query");
  const home = open([{ ...queryAdapter, refresh: undefined }]);
  await home.add(file, { namespace: "garden", baseUrl: "http://127.0.0.1:1" });

  expect((await home.refresh("garden")).error.message).toContain("cannot read its source again");
  expect(await home.refresh()).toMatchObject({
    data: { namespaces: [] },
    warnings: [expect.stringContaining("garden was not refreshed")],
  });
});

test.for([
  [{ ...queryAdapter, key: "openapi" }, "The key openapi is taken"],
  [{ ...queryAdapter, key: "http" }, "The key http is taken"],
  [{ ...queryAdapter, key: "tools" }, "The key tools is taken"],
  [{ key: "query" }, "adapters[0] needs a key and an importer"],
  [{ ...queryAdapter, exector() {} }, "exector"],
])("a malformed adapter is refused: %#", ([adapter, message]) => {
  expect(() => open([adapter])).toThrow(message);
});
