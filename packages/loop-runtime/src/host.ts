import { checkOptions, type Failure, type OptionRules } from "@toolrail/error-shape";
import type { Agent } from "./agents/agent.ts";
import type { ModelSpec } from "./rules/loop.ts";

/** A gateway's reply to a check's call. `select` has been applied, and `next` is set if there are more pages. */
export type CatalogReply = { ok: true; status?: number; data?: unknown; next?: string } | Failure;

/** What the host program provides to the runtime. Loops that only run commands need only `folder`. */
export type Host = {
  /** Where runs keep their journal, worktrees, logs and reports. */
  folder: string;
  /** Makes a check's call. It must refuse a tool that writes. */
  read?(
    request: { tool: string; args: Record<string, unknown>; select?: string },
    signal: AbortSignal,
  ): Promise<CatalogReply>;
  /** Makes the agent for `{ model, tools }`. */
  agentFor?(spec: ModelSpec): Agent | Promise<Agent>;
  /**
   * Returns credentials by variable name. The variables are withheld from agents, checks and setup, and the values are
   * masked.
   */
  credentials?(): Record<string, string | undefined> | Promise<Record<string, string | undefined>>;
  /** Returns further values to mask, which do not come from a variable. */
  secrets?(): string[];
  /** Files and folders that a sandbox hides, beside `folder` and the user's home. */
  privatePaths?(): string[];
};

const HOST: OptionRules<Host> = {
  folder: "string",
  read: "function",
  agentFor: "function",
  credentials: "function",
  secrets: "function",
  privatePaths: "function",
};

/**
 * Throws `INVALID_CONFIG` for an unknown key. A misspelt `credentials` would otherwise leak the variables to agents.
 */
export const checkHost = (host: Host): void => checkOptions(host, HOST, "host");
