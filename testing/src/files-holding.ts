import { readdirSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";

/** Each file under `folder` whose raw bytes hold one of `texts`, as `FILE: TEXT`. Write-ahead logs count. */
export function filesHolding(folder: string, texts: string[]): string[] {
  const files = readdirSync(folder, { recursive: true, encoding: "utf8" });
  return files
    .filter((file) => statSync(join(folder, file)).isFile())
    .flatMap((file) => {
      const bytes = readFileSync(join(folder, file));
      return texts.filter((text) => bytes.includes(text)).map((text) => `${file}: ${text}`);
    });
}
