import { styleText } from "node:util";

const WIDTH = 100;

const styled = (style: "bold" | "cyan", text: string) => (process.stdout.isTTY ? styleText(style, text) : text);

export function showStep(text: string): void {
  console.log(`\n${styled("bold", `# ${text}`)}`);
}

export function showCommand(words: string[]): void {
  console.log(
    styled("cyan", `$ toolrail ${words.map((word) => (/^[\w:/.-]+$/.test(word) ? word : `'${word}'`)).join(" ")}`),
  );
}

export function showResult(result: unknown): void {
  console.log(layOut(result, ""));
}

/** JSON, with whatever fits on one line kept on one line. */
function layOut(value: unknown, indent: string): string {
  const flat = JSON.stringify(value);
  if (typeof value !== "object" || value === null || indent.length + flat.length <= WIDTH) return flat;
  const inner = `${indent}  `;
  const isList = Array.isArray(value);
  const lines = Object.entries(value).map(
    ([key, child]) => `${inner}${isList ? "" : `"${key}": `}${layOut(child, inner)}`,
  );
  return `${isList ? "[" : "{"}\n${lines.join(",\n")}\n${indent}${isList ? "]" : "}"}`;
}
