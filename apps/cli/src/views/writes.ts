import { type Entry, type MarkedCaller, type Pending, questionText } from "@toolrail/gateway";
import { clean, columns, paint, type View } from "@toolrail/terminal";

const ARGUMENTS_SHOWN = 60;

function stateOf(state: string): string {
  if (state === "succeeded") return paint("green", state);
  return paint(["undone", "rejected", "read", "not_run", "failed"].includes(state) ? "dim" : "yellow", state);
}

export const historyView: View<Entry[]> = (entries) => {
  if (entries.length === 0) return ["No writes."];
  return columns(
    entries.flatMap(({ write_id, at, caller, tool, state, undoable, args, ops, note }) => [
      [
        paint("bold", write_id),
        at.slice(0, 19).replace("T", " "),
        clean(caller),
        tool,
        stateOf(state),
        undoable ? "undoable" : "",
        paint("dim", (note ?? (ops || args === undefined ? "" : JSON.stringify(args))).slice(0, ARGUMENTS_SHOWN)),
      ],
      ...(ops ?? []).map((op) => [
        paint("dim", `  ${op.write_id ?? ""}`),
        "",
        "",
        `  ${op.tool}`,
        stateOf(op.state),
        "",
        "",
      ]),
    ]),
  );
};

export const untrustedView: View<MarkedCaller[]> = (marked) =>
  marked.length === 0
    ? ["No caller is marked as having read untrusted text."]
    : columns(marked.map(({ caller, seconds }) => [clean(caller), `for ${Math.ceil(seconds / 60)} more minutes`]));

export const pendingView: View<Pending[]> = (waiting) =>
  waiting.length === 0
    ? ["Nothing is waiting."]
    : waiting.flatMap(({ id, caller, question }) => [
        `${paint("bold", id)} from ${clean(caller)}`,
        clean(questionText(question)).replace(/^/gm, "  "),
      ]);

export const answerView: View<Pending & { granted: boolean }> = ({ granted, question }) => [
  granted ? paint("green", "Approved, for one call within the hour:") : paint("yellow", "Refused:"),
  clean(questionText(question)),
];
