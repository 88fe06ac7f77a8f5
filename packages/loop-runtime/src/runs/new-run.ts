import { randomBytes } from "node:crypto";
import { realpathSync } from "node:fs";
import { ToolrailError } from "@toolrail/error-shape";
import { jsonBytes } from "@toolrail/schema-core/calls";
import { checkAgents } from "../agents/check-agents.ts";
import type { Host } from "../host.ts";
import { type Loop, RUN_VERSION, type Run, type Trigger } from "../rules/loop.ts";
import { inspectCheckout } from "../workspace/checkout.ts";

const MAX_PAYLOAD_BYTES = 2 ** 20;

/** The triggers whose payload comes from someone else. */
const REMOTE_TRIGGERS = ["webhook", "a2a"];
const SANDBOXED_BY_DEFAULT =
  "A webhook or an A2A caller started this run, so it is sandboxed. Set sandbox in the loop file to choose what it can reach.";

/** Where and why a run starts. */
export type StartOptions = {
  /** A folder in the repository to work on. By default, the working directory. */
  directory?: string;
  trigger?: Trigger;
};

/** Creates a run's id, which is also used in the names of its branch and folder. */
export const newRunId = () => `r_${randomBytes(5).toString("hex")}`;

/** Validates a loop and creates a run from it. Nothing is written or spent. */
export async function newRun({ warnings = [], ...loop }: Loop, host: Host, options: StartOptions = {}): Promise<Run> {
  const { trigger = { kind: "hand" } } = options;
  if (process.platform === "win32") {
    throw new ToolrailError("UNSUPPORTED_PLATFORM", "Loops need Linux or macOS", "Run the loop under WSL.");
  }
  if (jsonBytes(trigger.payload) > MAX_PAYLOAD_BYTES) {
    throw new ToolrailError("PAYLOAD_TOO_LARGE", "A trigger's payload must be under 1 MB", "Send only what is needed.");
  }
  const id = newRunId();
  const directory = realpathSync(options.directory ?? process.cwd());
  const measured = await checkAgents(loop, host);
  const checkout = await inspectCheckout(loop, directory, id);
  const needsSandbox = loop.sandbox === undefined && REMOTE_TRIGGERS.includes(trigger.kind);
  return {
    version: RUN_VERSION,
    id,
    loop: needsSandbox ? { ...loop, sandbox: { network: [], read: [], write: [], env: [] } } : loop,
    directory,
    trigger,
    measured,
    ...checkout,
    warnings: [...warnings, ...checkout.warnings, ...(needsSandbox ? [SANDBOXED_BY_DEFAULT] : [])],
  };
}
