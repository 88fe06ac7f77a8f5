import { readdirSync, readFileSync } from "node:fs";
import { createServer } from "node:http";
import { join } from "node:path";
import { tempFolder } from "@toolrail/testing";
import { expect, onTestFinished, test } from "vitest";
import { downloadModel } from "./index.ts";

async function startHub(answer) {
  const asked: string[] = [];
  const server = createServer((request, response) => {
    const file = String(request.url).replace("/acme/small/resolve/main/", "");
    asked.push(file);
    answer(file, response);
  });
  await new Promise<void>((resolve) => server.listen(0, "127.0.0.1", resolve));
  onTestFinished(() => void server.close());
  return { asked, endpoint: `http://127.0.0.1:${(server.address() as { port: number }).port}` };
}

test("each file is downloaded once, with full weights if there are no quantized ones", async () => {
  const { asked, endpoint } = await startHub((file, response) =>
    response.writeHead(file.includes("quantized") ? 404 : 200).end(file),
  );
  const folder = tempFolder();
  await downloadModel("acme/small", folder, { endpoint });
  await downloadModel("acme/small", folder, { endpoint });
  expect(asked).toEqual(["tokenizer.json", "tokenizer_config.json", "onnx/model_quantized.onnx", "onnx/model.onnx"]);
  expect(readFileSync(join(folder, "onnx/model.onnx"), "utf8")).toBe("onnx/model.onnx");
});

test.each([
  ["is refused", (_, response) => response.writeHead(401).end(), "answered 401 for tokenizer.json"],
  [
    "is cut short",
    (_, response) => response.writeHead(200, { "content-length": 99 }).write("{", () => response.destroy()),
    "could not be downloaded",
  ],
])("a download that %s says so and leaves no file", async (_, answer, message) => {
  const { endpoint } = await startHub(answer);
  const folder = tempFolder();
  await expect(downloadModel("acme/small", folder, { endpoint })).rejects.toThrow(message);
  expect(readdirSync(folder)).toEqual([]);
});
