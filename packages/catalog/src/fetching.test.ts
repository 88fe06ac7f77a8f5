import { readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { certificate, serve, tempFolder } from "@toolrail/testing";
import { documentWith, homeWith, names } from "@toolrail/testing/home";
import { describe, expect, test } from "vitest";

const redirect = (location) => ({ status: 302, headers: { location } });
const get = (operationId) => ({ get: { operationId } });
const site = (pages) => serve(({ url }) => pages[url] ?? { status: 404 });

describe("a redirected document", () => {
  const document = documentWith({ security: [], servers: [{ url: "api" }], paths: { "/a": { $ref: "a.json" } } });
  const version = (name) => ({
    "/latest": redirect(`/${name}/doc.json`),
    [`/${name}/doc.json`]: { json: document },
    [`/${name}/a.json`]: redirect(`/${name}/paths/a.json`),
    [`/${name}/paths/a.json`]: { json: { $ref: "real.json" } },
    [`/${name}/paths/real.json`]: { json: get("a") },
  });

  test("is read against where it ended, as are its parts: at add, at refresh and at later loads", async () => {
    const pages = version("v1");
    const { url, requests } = await site(pages);
    const home = homeWith();
    const called = async () => (await home.gateway.call({ tool: "x_a" })) && requests.at(-1).url;
    expect((await home.add(`${url}/latest`, { namespace: "x" })).data).toMatchObject({ tools: 1, problems: [] });
    expect(await called()).toBe("/v1/api/a");
    rmSync(home.paths.cache, { recursive: true });
    await home.check();
    expect(await called()).toBe("/v1/api/a");
    Object.assign(pages, version("v2"));
    await home.refresh("x");
    expect(await called()).toBe("/v2/api/a");
  });

  test("cannot itself say where it came from", async () => {
    const other = await serve();
    const { url } = await serve(() => ({ json: documentWith({ "x-toolrail-url": other.url }) }));
    expect((await homeWith().add(url)).data.credentials[0].sent_to).toEqual([url]);
  });

  test("pins https after an upgrade, and says that the credential went to both origins", async () => {
    const secure = await serve(() => ({ json: documentWith() }), { isSecure: true });
    const plain = await serve(() => redirect(`${secure.url}/doc`));
    const home = homeWith({}, { DOCS: "docs-token" });
    const { data } = await home.add(plain.url, { namespace: "x", documentEnv: "DOCS", ca: certificate("ca") });
    expect(data.credentials).toMatchObject([
      { sent_to: [secure.url] },
      { variable: "DOCS", sent_to: [plain.url, secure.url] },
    ]);
    expect(JSON.stringify(await home.doctor())).toContain(`DOCS is set, and goes to ${plain.url}, ${secure.url}`);
  });
});

describe("a document that demands the API's credential", () => {
  const guarded = (more) =>
    serve(({ headers }) => (headers.authorization ? { json: documentWith(more) } : { status: 401 }));

  test("is stored unchanged if the secret is an ordinary word", async () => {
    const { url, requests } = await guarded({ paths: { "/admin/users": get("admin") } });
    const home = homeWith({}, { KEY: "admin" });
    await home.add(url, { namespace: "x", authEnv: "KEY" });
    expect((await home.gateway.call({ tool: "x_admin", dry_run: true })).data.url).toBe(`${url}/api/admin/users`);
    await home.gateway.call({ tool: "x_admin" });
    expect(requests.at(-1).url).toBe("/api/admin/users");
  });

  test("is stored without a long secret that it repeats", async () => {
    const KEY = "k3y-of-some-length";
    const { url } = await guarded({ info: { title: "X", description: `Your key is ${KEY}` } });
    const { data } = await homeWith({}, { KEY }).add(url, { authEnv: "KEY" });
    expect(readFileSync(data.wrote[1], "utf8")).toContain("Your key is [masked]");
  });

  test("has its host named by add and doctor, beside the API's", async () => {
    const api = await serve();
    const { url } = await guarded({ servers: [{ url: api.url }] });
    const home = homeWith({}, { KEY: "s3cret" });
    expect((await home.add(url, { authEnv: "KEY" })).data.credentials).toMatchObject([{ sent_to: [api.url, url] }]);
    expect(JSON.stringify(await home.doctor())).toContain(`KEY is set, and goes to ${api.url}, ${url}`);
  });
});

describe("refresh of a split document", () => {
  const paths = { "/a": get("a"), "/b": { $ref: "b.json" }, "/c": { $ref: "never.json" } };

  test.each([{ status: 404 }, { body: "Please sign in" }])(
    "keeps the old one if a part now answers %j",
    async (reply) => {
      const pages = { "/doc": { json: documentWith({ paths }) }, "/b.json": { json: get("b") } };
      const home = homeWith();
      await home.add(`${(await site(pages)).url}/doc`, { namespace: "x" });
      // A part that was missing from the start holds nothing up, even if its fault has changed.
      pages["/never.json"] = { status: 410 };
      expect((await home.refresh("x")).ok).toBe(true);
      pages["/b.json"] = reply;
      expect((await home.refresh("x")).error.message).toContain(
        "x keeps its old document: $ref b.json was not followed",
      );
      expect(await names(home)).toEqual(["x_a", "x_b"]);
    },
  );

  test("keeps the old one if a local part is gone", async () => {
    const source = tempFolder({ "x.json": documentWith({ paths }), "b.json": get("b") });
    const home = homeWith();
    await home.add(join(source, "x.json"));
    rmSync(join(source, "b.json"));
    expect((await home.refresh("x")).error.code).toBe("INVALID_FILE");
    expect(await names(home)).toEqual(["x_a", "x_b"]);
  });
});

test("a proxy that is set or unset in .env takes effect on the next call", async () => {
  const [api, proxy] = [await serve(() => ({ json: "direct" })), await serve(() => ({ json: "proxied" }))];
  const home = homeWith({ "catalog/x.json": documentWith({ security: [], servers: [{ url: api.url }] }) });
  const replies = [];
  for (const text of ["", `HTTP_PROXY=${proxy.url}`, `HTTP_PROXY=${proxy.url}\nNO_PROXY=127.0.0.1`]) {
    writeFileSync(home.paths.env, text);
    replies.push((await home.gateway.call({ tool: "x_a" })).data);
  }
  expect(replies).toEqual(["direct", "proxied", "direct"]);
});
