import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { serve, tempFolder } from "@toolrail/testing";
import { homeWith } from "@toolrail/testing/home";
import { expect, test } from "vitest";

const file = { type: "string", format: "binary" };
const entry = { content_type: "multipart/form-data", params: { logo: file, more: { type: "array", items: file } } };

test.each([
  ["written by hand", { tools: { upload: { description: "Upload", method: "POST", path: "/logo", ...entry } } }],
  ["whose document leaves out the body", { openapi: ".t.json", tools: { upload: entry } }],
])("a tool %s sends its binary fields as files", async (_, settings) => {
  const { url, requests } = await serve(() => ({ json: {} }));
  const { gateway } = homeWith({
    "catalog/.t.json": { openapi: "3.1.0", paths: { "/logo": { post: { operationId: "upload" } } } },
    "catalog/t.json": { namespace: "t", base_url: url, ...settings },
  });
  const given = { $file: join(tempFolder({ "a.svg": "<svg/>" }), "a.svg") };
  const result = await gateway.call({ tool: "t_upload", args: { logo: given, more: [given] } }, { allowAnyFile: true });
  expect(result).toMatchObject({ ok: true });
  for (const name of ["logo", "more"])
    expect(requests[0].body).toMatch(new RegExp(`name="${name}"; filename="a.svg"\r\n.*\r\n\r\n<svg/>`));
});

test("bytes in an argument that the tool does not declare say how to declare it", async () => {
  const tools = { upload: { description: "Upload", method: "POST", path: "/logo" } };
  const { gateway } = homeWith({
    "catalog/t.json": { namespace: "t", base_url: (await serve(() => ({}))).url, tools },
  });
  const $file = join(tempFolder(), "a.bin");
  writeFileSync($file, Buffer.from([0xff]));
  const { error } = await gateway.call({ tool: "t_upload", args: { logo: { $file } } }, { allowAnyFile: true });
  expect(error.next_step).toContain("format: binary");
});
