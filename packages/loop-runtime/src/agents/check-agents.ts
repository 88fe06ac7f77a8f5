import { ToolrailError } from "@toolrail/error-shape";
import type { Host } from "../host.ts";
import { UNITS } from "../rules/budget.ts";
import type { AgentSpec, CommandSpec, DriverSpec, Loop, ModelSpec, Unit } from "../rules/loop.ts";
import { isSameModel } from "../rules/models.ts";
import type { Agent } from "./agent.ts";
import { measuresOf } from "./external.ts";

export const isExternal = (spec: AgentSpec): spec is CommandSpec | DriverSpec => "command" in spec || "driver" in spec;

const programOf = ({ driver, executable }: DriverSpec) => (driver === "acp" ? executable : driver);

export function nameOf(spec: AgentSpec): string {
  const line = "command" in spec && spec.command.join(" ").replace(/^sh -c /, "");
  if (line !== false) return line.replace(/\s+/g, " ").slice(0, 60);
  return ["driver" in spec && programOf(spec), spec.model].filter(Boolean).join(" ");
}

export async function createHostAgent(spec: ModelSpec, host: Host): Promise<Agent> {
  if (host.agentFor) return host.agentFor(spec);
  throw new ToolrailError(
    "AGENT_UNAVAILABLE",
    `This runner has no built-in agent to run the model ${spec.model}`,
    `Name a driver too, as in { driver: claude, model: ${spec.model} }, or give a command.`,
  );
}

type AgentInfo = { spec: AgentSpec; model?: string; measures: Unit[] };

/**
 * Throws if the judge may be the same model as a worker, or if a limit cannot be measured. Returns the units that every
 * agent reports.
 */
export async function checkAgents(loop: Loop, host: Host): Promise<Unit[]> {
  const describe = async (spec: AgentSpec): Promise<AgentInfo> => {
    if (isExternal(spec)) return { spec, model: spec.model, measures: measuresOf(spec) };
    const { model = spec.model, measures } = await createHostAgent(spec, host);
    return { spec, model, measures };
  };
  const workers = await Promise.all(loop.agents.map(describe));
  const judge = loop.judge && (await describe(loop.judge));
  const sameModel = judge && workers.find((worker) => mayBeSame(worker, judge));
  if (sameModel) {
    throw new ToolrailError(
      "JUDGE_IS_WORKER",
      `The judge (${nameOf(judge.spec)}) may be the same model as the worker (${nameOf(sameModel.spec)})`,
      "Give each a model, and make them differ: a model is a poor judge of its own work.",
    );
  }
  const all = judge ? [...workers, judge] : workers;
  const measured = UNITS.filter((unit) => all.every(({ measures }) => measures.includes(unit)));
  for (const unit of loop.metered) {
    const unmeasured = all.find(({ measures }) => !measures.includes(unit));
    if (unmeasured) throw unmeasurable(unit, nameOf(unmeasured.spec));
  }
  return measured;
}

export function unmeasurable(unit: Unit, agent: string): ToolrailError {
  return new ToolrailError(
    "CAP_NOT_MEASURABLE",
    `limits.${unit} cannot be kept, because ${agent} does not report ${unit === "usd" ? "its cost" : "its tokens"}`,
    `Remove limits.${unit} and cap something else. A command or acp agent that reports its usage declares reports: [${unit}].`,
  );
}

function mayBeSame(one: AgentInfo, other: AgentInfo): boolean {
  if (one.model && other.model) return isSameModel(one.model, other.model);
  const program = ({ spec }: AgentInfo) =>
    JSON.stringify("command" in spec ? spec.command : "driver" in spec && programOf(spec));
  return program(one) === program(other);
}
