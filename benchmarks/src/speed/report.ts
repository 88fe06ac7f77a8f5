import { barChart } from "../common/chart.ts";
import { type Shares, STAGE_NAMES } from "./stages.ts";

/** The servers, in the order of each row's figures. */
const SERIES = [
  { name: "Toolrail", colour: "#1a7f37" },
  { name: "ivotoby", colour: "#0969da" },
  { name: "FastMCP", colour: "#bc4c00" },
  { name: "Floor", colour: "#6e7781" },
];

/** Each server's calls a second, and its CPU time for a call in microseconds. `shares` are Toolrail's and the floor's. */
export type CallRow = { name: string; figures: { rate: number; cpu: number }[]; shares?: Shares[] };

/** A measure of which less is better. With `node`, it is compared with `node -e 0` and not with the peers. */
export type CostRow = { name: string; values: number[]; node?: number };

const figure = (value: number) => Number(value.toPrecision(3)).toLocaleString("en");
const ratio = (ours = 0, theirs = 0) => `**${(ours / theirs).toFixed(2)}**`;
const peersOf = (values: number[]) => values.slice(1, 3);
const line = (cells: string[]) => `| ${cells.join(" | ")} |`;

export function toTable(calls: CallRow[], costs: CostRow[]): string {
  const head = ["Measure", "Ratio to the best peer", ...SERIES.map(({ name }) => name)];
  const callLines = calls.map(({ name, figures }) => {
    const rates = figures.map(({ rate }) => rate);
    const cells = figures.map(({ rate, cpu }) => `${figure(rate)} (${figure(cpu)})`);
    return line([`Calls/s: ${name}`, ratio(rates[0], Math.max(...peersOf(rates))), ...cells]);
  });
  const costLines = costs.map(({ name, values, node }) => {
    const compared = node
      ? `${ratio(values[0], node)} to \`node -e 0\``
      : ratio(values[0], Math.min(...peersOf(values)));
    return line([name, compared, ...SERIES.map((_, index) => (values[index] ? figure(values[index]) : ""))]);
  });
  return [line(head), `|${"---|".repeat(head.length)}`, ...callLines, ...costLines].join("\n");
}

/** The CPU time of each stage, with the floor's beside it. */
export function toBudget(calls: CallRow[]): string {
  const rows = calls.filter(({ shares }) => shares);
  const round = (value = 0) => figure(Math.round(value));
  const row = (name: string, cell: (row: CallRow) => string) => line([name, ...rows.map(cell)]);
  const times = (name: string, share: (shares?: Shares) => number) =>
    row(name, ({ figures, shares = [] }) => {
      const [ours, floor] = [figures[0], figures.at(-1)].map((each, at) => round((each?.cpu ?? 0) * share(shares[at])));
      return `${ours} (${floor})`;
    });
  return [
    row("Stage", ({ name }) => name),
    `|${"---|".repeat(rows.length + 1)}`,
    ...STAGE_NAMES.map((stage) => times(stage, (shares) => shares?.[stage] ?? 0)),
    times("**Total**", () => 1),
    row("Half of the best peer's", ({ figures }) => round(Math.min(...peersOf(figures.map(({ cpu }) => cpu))) / 2)),
  ].join("\n");
}

export function toChart(calls: CallRow[]): string {
  const rows = calls.map(({ name, figures }) => {
    const rates = figures.map(({ rate }) => rate);
    return { label: name, values: rates.map((rate) => rate / Math.max(...peersOf(rates))) };
  });
  const max = Math.max(...rows.flatMap(({ values }) => values));
  return barChart("Calls a second, as a multiple of the fastest peer's", SERIES, rows, max);
}
