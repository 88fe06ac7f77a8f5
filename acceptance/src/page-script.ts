import { type Block, fileIn, readBlocks } from "./markdown.ts";

/** Lines that a page's script leaves out, and what runs them instead. */
const RUN_ELSEWHERE: [RegExp, string][] = [
  [/^npm (test|run (setup|build))\b/, "CI"],
  [/^npm run bench\b/, "a person, on an idle machine"],
  [/^npm link\b/, "the tests of the ways to install"],
  [/^(sudo )?npm install\b/, "the tests of the tarballs"],
  [/^npm start( +#|$)/, "the tests of the ways to install, and the tour's"],
  [/--prefix examples\/|^npx vitest run examples\//, "the example's own test, which runs its code"],
  [/^(sudo|journalctl) /, "nothing: it administers the machine"],
];

const PRELUDE = `set -euo pipefail
trap 'kill $(jobs -p) 2>/dev/null || true; wait' EXIT
serving() {
  "$@" &
  curl --silent --fail --retry 30 --retry-delay 1 --retry-connrefused "http://127.0.0.1:$PORT/health"
}`;

const isShell = (block: Block) => ["sh", "console"].includes(block.language) && !fileIn(block);

/** The steps that a page shows: its files, then its commands. Home files are written in page order, and checked. */
export function readSteps(page: string): string[] {
  const blocks = readBlocks(page);
  const isInHome = (name: string) => name === "config.yaml" || name.startsWith("catalog/");
  const own = blocks.flatMap((block) => fileIn(block) ?? []).filter(({ name }) => !isInHome(name));
  const inTurn = blocks.flatMap((block) => {
    const file = fileIn(block);
    if (file && isInHome(file.name))
      return [writeFileCommand(`~/.toolrail/${file.name}`, file.content), "toolrail check"];
    return isShell(block) ? commandsIn(block) : [];
  });
  return inTurn.length > 0 ? [...own.map(({ name, content }) => writeFileCommand(name, content)), ...inTurn] : [];
}

function commandsIn({ language, text }: Block): string[] {
  const lines = text.split("\n").map((line) => (language === "console" ? line.replace(/^\w*\$ /, "") : line));
  return lines.filter((line) => !RUN_ELSEWHERE.some(([pattern]) => pattern.test(line)));
}

/** A command that writes a file. */
export const writeFileCommand = (path: string, content: string) =>
  `mkdir -p $(dirname ${path}); cat > ${path} <<'END_OF_FILE'\n${content}\nEND_OF_FILE`;

/** One bash script that stops at the first failure, and ends whatever it left running. */
export const toScript = (steps: string[]) => [PRELUDE, "set -x", ...steps].join("\n");
