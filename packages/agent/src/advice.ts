/** The parts of errors that tell a person how to manage runs. */
export type Advice = {
  /** `limits` are the caps to raise. */
  resume(run: { run_id: string; caller: string }, limits?: Record<string, number>): string;
  approve(approval_id: string): string;
  resolve(write_id: string): string;
  listTools: string;
  listRuns: string;
  showRun: string;
  listMemories: string;
  deleteMemories: string;
  confirmEval: string;
};

/** For an agent whose runs the `toolrail` command can reach. */
export const CLI_ADVICE: Advice = {
  resume({ run_id, caller }, limits) {
    const options = Object.entries({ resume: run_id, ...(caller !== "local" && { caller }), ...limits });
    return `toolrail ask ${options.map(([name, value]) => `--${name} ${value}`).join(" ")}`;
  },
  approve: (id) => `Run toolrail approve ${id}, with --deny to refuse.`,
  resolve: (id) => `run toolrail resolve ${id}`,
  listTools: "toolrail list",
  listRuns: "toolrail ask --list",
  showRun: "toolrail ask --show RUN",
  listMemories: "toolrail memory list",
  deleteMemories: "run toolrail memory delete",
  confirmEval: "Run it on a terminal, or with --yes.",
};

/** For an agent inside another program. */
export const LIBRARY_ADVICE: Advice = {
  resume({ run_id, caller }, limits) {
    const args = [{ run_id, limits }, ...(caller === "local" ? [] : [{ caller }])];
    return `agent.resume(${args.map((arg) => JSON.stringify(arg)).join(", ")})`;
  },
  approve: (id) => `Answer ${id} with gateway.operator.answer.`,
  resolve: (id) => `settle ${id} with gateway.operator.resolve`,
  listTools: "gateway.list",
  listRuns: "agent.operator.runs",
  showRun: "agent.operator.show",
  listMemories: "agent.operator.memories",
  deleteMemories: "delete some with agent.operator.forget",
  confirmEval: "Give it a confirm function.",
};
