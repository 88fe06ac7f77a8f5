import * as v from "valibot";
import type { Ending, Usage } from "../rules/events.ts";
import type { DriverSpec, Permissions, Unit } from "../rules/loop.ts";

/** What has been read from an agent's events so far. */
export type AgentOutput = {
  usage: Usage;
  text: string;
  denials: string[];
  model?: string;
  activity?: string;
  /** The error that its events report. */
  failure?: { ended: Ending; detail: string };
  retry_at?: number;
  /** The CLI's own sessions whose usage its events have left out. */
  uncounted: string[];
  /** Whether its final event has arrived. */
  isDone: boolean;
};

export type Launch = Pick<DriverSpec, "model"> & {
  prompt: string;
  directory: string;
  /** Whether the run's sandbox confines it. */
  isSandboxed: boolean;
  permissions: Permissions;
  /** Simple commands that it may run, with any further arguments. */
  commands: string[];
  /** Whether the loop file allows commands beside the checks. */
  allowsMore: boolean;
  /** A folder outside the worktree that it may write in. */
  notesFolder?: string;
  usd?: number;
};

/** The environment that a CLI ran in, and a function that runs it again and returns its stdout. */
export type Cli = { env: NodeJS.ProcessEnv; run(args: string[]): Promise<string> };

/** How to start one coding CLI with the prompt on stdin, and read its JSON lines. */
export type Driver = {
  measures: Unit[];
  /** The hosts of its maker's models, which a sandbox lets it reach. */
  hosts: string[];
  /** The variables of its key and settings, which a sandbox lets it have. */
  variables: string[];
  /** `input` replaces the prompt. */
  launch(launch: Launch): { args: string[]; env?: Record<string, string>; input?: string };
  /** Creates the event handler for one invocation. Unknown events are ignored. */
  reader(output: AgentOutput): (event: unknown) => void;
  /** Reads an uncounted session's usage from the CLI's own records. It throws if they are missing. */
  readSession?(id: string, cli: Cli): Promise<{ usage: Usage; children?: string[] }>;
};

export const emptyOutput = (): AgentOutput => ({ usage: {}, text: "", denials: [], uncounted: [], isDone: false });

/** The longest message that is kept of an agent. */
export const MAX_MESSAGE_LENGTH = 2 ** 18;

export const amount = v.pipe(v.number(), v.finite(), v.minValue(0));
export const amountOrZero = v.nullish(amount, 0);

/** Returns a flag with its value, or nothing if the value is undefined. */
export const flag = (name: string, value: string | number | undefined) =>
  value === undefined ? [] : [name, `${value}`];

/** Creates a handler for the events that have this type and match these fields. */
export function on<const Entries extends v.ObjectEntries>(
  type: string,
  entries: Entries,
  handle: (event: v.InferOutput<v.ObjectSchema<Entries, undefined>>) => void,
): (event: unknown) => void {
  const [kind, shape] = [v.object({ type: v.literal(type) }), v.object(entries)];
  return (event) => {
    if (!v.is(kind, event)) return;
    const parsed = v.safeParse(shape, event);
    if (parsed.success) handle(parsed.output);
  };
}

export function handlers(...all: ((event: unknown) => void)[]): (event: unknown) => void {
  return (event) => all.forEach((handle) => void handle(event));
}

/** Classifies a provider's HTTP status: transient (`rate_limited`), in need of a person (`blocked`), or `failed`. */
export function endingFor(status: number | null | undefined): Ending {
  if (status === 429 || (status ?? 0) >= 500) return "rate_limited";
  return status === 401 || status === 402 || status === 403 ? "blocked" : "failed";
}
