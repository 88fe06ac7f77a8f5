import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { demo, FRAMEWORKS } from "./demo.ts";

for (const framework of FRAMEWORKS) {
  const folder = mkdtempSync(join(tmpdir(), "toolrail-"));
  const lines = await demo(framework, folder).finally(() => rmSync(folder, { recursive: true }));
  console.log([framework, ...lines].join("\n  "));
}
