import { checkOptions, type Failure, type OptionRules } from "@toolrail/error-shape";
import type { Agent } from "./agents/agent.ts";
import type { ModelSpec } from "./rules/loop.ts";

/** A catalog's answer to a check, as a gateway gives it: after `select`, and with `next` if there is more. */
export type CatalogReply = { ok: true; status?: number; data?: unknown; next?: string } | Failure;

/** What the runtime is handed. Only `folder` is needed for loops of commands. */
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
  /** Credentials by variable. No agent, check or setup command gets the variables, and the values are masked. */
  credentials?(): Record<string, string | undefined> | Promise<Record<string, string | undefined>>;
  /** Further values to mask, which are no variable's. */
  secrets?(): string[];
};

const HOST: OptionRules<Host> = {
  folder: "string",
  read: "function",
  agentFor: "function",
  credentials: "function",
  secrets: "function",
};

/** Throws `INVALID_CONFIG` for an unknown part: with `credentials` misspelt, agents would get the variables. */
export const checkHost = (host: Host): void => checkOptions(host, HOST, "host");
