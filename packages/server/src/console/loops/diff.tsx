import { useMemo } from "preact/hooks";

/** With more files than this, each starts folded. */
const MAX_OPEN_FILES = 20;
/** A run of added lines, a run of removed lines, or one other line. */
const BLOCKS = /(?:\+[^\n]*\n?)+|(?:-[^\n]*\n?)+|[^\n]+\n?|\n/g;

/** A git patch, file by file. It is only split and coloured, so all of it is shown, even if it was cut short. */
export function Diff({ patch, empty }: { patch: string; empty: string }) {
  return useMemo(() => {
    if (!patch.trim()) return <p class="quiet">{empty}</p>;
    const files = patch.split(/(?<=\n)(?=diff --git )/);
    const overview = files[0]?.startsWith("diff --git ") ? undefined : files.shift();
    return (
      <>
        {overview && <pre>{` ${overview.trim()}`}</pre>}
        {[...files.entries()].map(([position, file]) => (
          <File key={position} text={file} isOpen={files.length <= MAX_OPEN_FILES} />
        ))}
      </>
    );
  }, [patch, empty]);
}

function File({ text, isOpen }: { text: string; isOpen: boolean }) {
  const [first = "", ...rest] = text.split("\n");
  const start = rest.findIndex((line) => line.startsWith("@@"));
  const [head, body] = start < 0 ? [rest, []] : [rest.slice(0, start), rest.slice(start)];
  const count = (sign: string) => body.filter((line) => line.startsWith(sign)).length;
  const notes = head.filter((line) => line && !/^(index|---|\+\+\+) /.test(line));
  return (
    <details open={isOpen}>
      <summary>
        <code>{/ b\/(.*)$/.exec(first)?.[1] ?? first}</code> <span class="good">+{count("+")}</span>{" "}
        <span class="bad">−{count("-")}</span>
      </summary>
      <pre class="diff">
        {notes.map((line) => `${line}\n`)}
        {[...body.join("\n").matchAll(BLOCKS)].map(({ 0: block, index }) =>
          block.startsWith("+") ? (
            <ins key={index}>{block}</ins>
          ) : block.startsWith("-") ? (
            <del key={index}>{block}</del>
          ) : (
            block
          ),
        )}
      </pre>
    </details>
  );
}
