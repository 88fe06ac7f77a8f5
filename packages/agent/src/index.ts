export { type Agent, type AgentOptions, createAgent, type RunRecord } from "./agent.ts";
export type { EvalOptions, EvalResult, Report, Trial } from "./eval/report.ts";
export type { Saved, SaveRequest } from "./eval/save.ts";
export { connectModel, type Model, type ModelSettings } from "./models.ts";
export { describeStep } from "./run/describe.ts";
export type { ResumeRequest } from "./run/session.ts";
export type { AgentSettings, AskRequest, Entry, Limits, Listener, Outcome, RunData, RunResult } from "./run/types.ts";
export type { RunSummary } from "./stores/journal.ts";
export type { Memory } from "./stores/memory.ts";
