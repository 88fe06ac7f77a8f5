import { cliIn, flowMcpSchema, serve, tempFolder } from "@toolrail/testing";
import { expect, test } from "vitest";

test("the bundle starts the sandbox, and exits when it is done", async () => {
  const { url } = await serve(() => ({ json: { path: "/é" } }));
  const handlers = `link: { executeRequest: async ({ payload }) => {
    const { path } = await (await fetch(payload.url)).json();
    return { response: btoa(new URL(path, payload.url).pathname) };
  } }`;
  const toolrail = cliIn(tempFolder());
  await toolrail("add", tempFolder({ "acme.mjs": flowMcpSchema(url, { link: {} }, {}, handlers) }));
  expect(await toolrail("call", "acme/tool/link")).toMatchObject({ status: 0, result: { data: btoa("/%C3%A9") } });
});
