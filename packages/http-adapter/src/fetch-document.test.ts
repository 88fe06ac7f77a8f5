import { gzipSync } from "node:zlib";
import { toFailure } from "@toolrail/error-shape";
import { MASK } from "@toolrail/schema-core";
import { serve } from "@toolrail/testing";
import { expect, test } from "vitest";
import { fetchDocument } from "./index.ts";
import { closedUrl } from "./test-utils.ts";

const open = { credentials: () => "a-long-secret", env: {} };
const guarded = { ...open, auth: [{ type: "bearer", env: "DOCS_TOKEN" }] };
const errorOf = (url, options = open) => fetchDocument(url, options).catch((thrown) => toFailure(thrown).error);

test("follows a redirect within the origin, unpacks, and masks an echo", async () => {
  const api = await serve(({ url, headers }) =>
    url === "/old"
      ? { status: 302, headers: { location: "/new?signature=abc" } }
      : { headers: { "content-encoding": "gzip" }, body: gzipSync(`\uFEFFé: ${headers.authorization}`) },
  );
  expect(await fetchDocument(`${api.url}/old`, guarded)).toEqual({ text: `é: Bearer ${MASK}`, url: `${api.url}/new` });
});

test("names a redirect to another origin, and does not follow it", async () => {
  const other = await serve();
  const api = await serve(() => ({ status: 302, headers: { location: `${other.url}/login?state=1` } }));
  expect((await errorOf(api.url, guarded)).message).toContain(
    `redirects to ${other.url}/login, which was not followed`,
  );
  expect(other.requests).toEqual([]);
});

test("a redirect to a sign-in page counts as a 401", async () => {
  const api = await serve(({ url }) =>
    url === "/doc"
      ? { status: 302, headers: { location: "/accounts/login/?next=/doc" } }
      : { headers: { "content-type": "text/html" }, body: "<form></form>" },
  );
  expect(await errorOf(`${api.url}/doc`)).toMatchObject({
    message: `${api.url}/doc redirects to a sign-in page`,
    status: 401,
    next_step: expect.stringContaining("--document-env"),
  });
});

test.each([401, 403])("%i says how to pass a credential", async (status) => {
  const api = await serve(() => ({ status, json: { message: "bad a-long-secret" } }));
  expect(await errorOf(`${api.url}/doc?token=abc`)).toMatchObject({
    message: `${api.url}/doc answered ${status}`,
    next_step: expect.stringMatching(/--auth-env.*--document-env.*--auth-header/),
  });
  expect(await errorOf(api.url, guarded)).toMatchObject({
    next_step: expect.stringMatching(/DOCS_TOKEN.*--document-env.*--auth-header/),
    upstream: { message: `bad ${MASK}` },
  });
});

test("refuses a document past the cap once unpacked", async () => {
  const body = Buffer.concat(Array(129).fill(gzipSync(Buffer.alloc(2 ** 20))));
  const api = await serve(() => ({ headers: { "content-encoding": "gzip" }, body }));
  expect(await errorOf(api.url)).toMatchObject({ code: "REPLY_TOO_LARGE", message: expect.stringContaining("128 MB") });
});

test("names every other cause", async () => {
  const api = await serve(() => ({ body: Buffer.from([0xff, 0xfe]) }));
  expect((await errorOf(api.url)).message).toContain("not UTF-8");
  expect((await errorOf(await closedUrl())).message).toContain("connection was refused");
  expect((await errorOf("data:,{}")).message).toContain("not an http or https URL");
  expect((await errorOf(api.url.replace("//", "//me:pw@"))).next_step).toContain("--auth-env");
  expect((await errorOf(api.url, { ...open, signal: AbortSignal.abort() })).code).toBe("CANCELLED");
});
