import { type Agent, describeStep, type Entry, type RunResult } from "@toolrail/agent";
import type { Model } from "@toolrail/agent/models";
import type { Gateway } from "@toolrail/gateway";
import { LOOP_CALLER } from "@toolrail/schema-core/catalog";
import type { AgentRequest, AgentResult, Agent as LoopAgent } from "./agents/agent.ts";

const READING = "You can read through the catalog's tools, and have no files or shell.";
const WORKING =
  "You work through the catalog's tools, and have no files or shell. Your last message becomes the notes.";

type Prices = NonNullable<Model["prices"]>;
type Spec = { model: string; tools?: string[] };

/** The built-in agent as a loop's worker, planner or judge. `id` is the provider's name for its model. */
export function loopAgent(agent: Agent, gateway: Gateway, spec: Spec, id: string, prices?: Prices): LoopAgent {
  return {
    model: id,
    measures: prices ? ["tokens", "usd"] : ["tokens"],
    async run(request) {
      // An attempt does not remember earlier ones, so it could repeat a write whose outcome is unknown.
      const blocked = async () => request.role === "work" && findUnknownWrite(gateway, request.run_id);
      const before = await blocked();
      if (before) return { ...before, text: "", usage: { tokens: 0, ...(prices && { usd: 0 }) } };
      return { ...(await attempt(agent, spec, request, prices)), model: id, ...(await blocked()) };
    },
  };
}

async function findUnknownWrite(gateway: Gateway, run_id: string) {
  const found = await gateway.operator.history({ caller: LOOP_CALLER, unsettled: true, limit: 10_000, whole: true });
  if (!found.ok) return { ended: "blocked" as const, detail: found.error.message };
  const write = found.data?.find(({ key, state }) => state === "unknown" && key?.startsWith(`${run_id}-`));
  const detail = `${write?.tool} may or may not have happened. Look, then run toolrail resolve ${write?.write_id}`;
  return write && { ended: "blocked" as const, detail };
}

async function attempt(
  agent: Agent,
  { model, tools }: Spec,
  request: AgentRequest,
  prices?: Prices,
): Promise<AgentResult> {
  const { role, prompt, signal, onProgress } = request;
  const steps: Entry[] = [];
  let [input, output] = [0, 0];
  const spent = () => ({
    tokens: input + output,
    ...(prices && { usd: (input * prices.input + output * prices.output) / 1e6 }),
  });
  const onStep = (step: Entry) => {
    steps.push(step);
    if ("usage" in step && step.usage) {
      input += step.usage.input_tokens;
      output += step.usage.output_tokens;
    }
    onProgress({ activity: describeStep(step).at(-1)?.trim(), usage: spent() });
  };
  const task = {
    model,
    tools,
    run_id: `${request.run_id}-${request.attempt}`,
    task: `${role === "work" ? WORKING : READING}\n\n${prompt}`,
    read_only: role !== "work",
    // A judge gets no memory, so that it sees nothing that the worker wrote.
    memory: role !== "judge",
  };
  const result = await agent.ask(task, { caller: LOOP_CALLER, signal }, onStep);
  const { answer = "", usage } = result.data ?? {};
  return {
    ...toEnding(result),
    text: answer,
    usage: { ...spent(), ...(usage?.estimated && { partial: true }) },
    denials: steps.flatMap(denialIn),
    notes: notesOf(result),
    log: [...steps.flatMap(describeStep), answer].join("\n"),
  };
}

function toEnding(result: RunResult): Pick<AgentResult, "ended" | "detail" | "retry_at"> {
  if (result.ok) return { ended: "finished" };
  const { code, message: detail, approval_id, retry_after_seconds: wait } = result.error;
  if (approval_id) return { ended: "blocked", detail: `${detail}. Run toolrail approve ${approval_id}` };
  if (code === "RATE_LIMITED") return { ended: "rate_limited", detail, retry_at: wait && Date.now() + wait * 1000 };
  if (code === "STOPPED") return { ended: "interrupted", detail };
  return { ended: !result.data || code === "MODEL_ERROR" ? "blocked" : "failed", detail };
}

function denialIn(step: Entry): string[] {
  const error = step.type === "result" && !step.result.ok ? step.result.error : undefined;
  return error?.code === "TOOL_DISABLED" ? [error.message] : [];
}

/** With neither an answer nor a write, the earlier notes stay. */
function notesOf({ data }: RunResult): string | undefined {
  const writes = data?.writes.map(({ tool, write_id }) => `${tool} (${write_id})`).join(", ");
  return (
    [data?.answer, writes && `Writes made in the last iteration: ${writes}`].filter(Boolean).join("\n\n") || undefined
  );
}
