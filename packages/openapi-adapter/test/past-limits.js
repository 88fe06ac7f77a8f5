// Meets each limit with input that would take gigabytes or hours without it, and prints the errors as JSON.
import { once } from "node:events";
import { truncateSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { gzipSync } from "node:zlib";
import { toFailure } from "@toolrail/error-shape";
import { createHttpExecutor } from "@toolrail/http-adapter";
import { loadOpenApi } from "@toolrail/openapi-adapter";
import { checkArguments, parseDocument, readDocument } from "@toolrail/schema-core";

const times = (length, make) => Array.from({ length }, (_, index) => make(index));
const named = (prefix, length, value) => Object.fromEntries(times(length, (index) => [prefix + index, value]));
const json = (schema) => ({ content: { "application/json": { schema } } });

async function load(parts) {
  return loadOpenApi(await parseDocument(JSON.stringify({ openapi: "3.1.0", ...parts }), "api.json"));
}

async function fetchBomb() {
  const megabyte = gzipSync(Buffer.alloc(2 ** 20));
  const api = createServer((_, response) => {
    response.writeHead(200, { "content-encoding": "gzip" }).end(Buffer.concat(Array(1024).fill(megabyte)));
  });
  await once(api.listen(0, "127.0.0.1"), "listening");
  const { tools } = await load({ servers: [`http://127.0.0.1:${api.address().port}`], paths: { "/": { get: {} } } });
  const executor = createHttpExecutor({ credentials: () => undefined, env: {} });
  const outcome = await executor.execute(tools[0], {});
  await executor.close();
  api.close();
  return outcome;
}

const cases = {
  size() {
    const file = `${process.argv[2]}/large.json`;
    writeFileSync(file, "");
    truncateSync(file, 2 ** 28);
    return readDocument(file);
  },
  values: () => parseDocument(`[${"{},".repeat(6e6)}1]`, "a.json"),
  nesting: () => parseDocument(`a: ${"[".repeat(1e6)}`, "a.yaml"),
  aliases: () =>
    parseDocument(times(12, (n) => `a${n}: &a${n} [${Array(9).fill(n ? `*a${n - 1}` : "x")}]`).join("\n"), "a.yaml"),
  aliasedText: () => parseDocument(`a: &a ${"x".repeat(1e6)}\nb: [${"*a,".repeat(5000)}]`, "a.yaml"),
  merges: () => parseDocument(`a: &a {${times(100, (n) => `k${n}: 1`)}}\nb: [${"{<<: *a},".repeat(20_000)}]`, "a.yaml"),
  references: () =>
    load({
      paths: named("/p", 10_000, { get: { responses: { 200: json({ $ref: "#/wide" }) } } }),
      wide: { properties: named("f", 10_000, { type: "string" }) },
    }),
  reply: fetchBomb,
  pattern: () => checkArguments({ input: { properties: { a: { pattern: "^(a+)+$" } } } }, { a: `${"a".repeat(60)}!` }),
};

const errors = {};
for (const [name, run] of Object.entries(cases)) {
  const { error } = await Promise.resolve().then(run).catch(toFailure);
  errors[name] = `${error?.code}: ${error?.message}`;
}
console.log(JSON.stringify(errors));
