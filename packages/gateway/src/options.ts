import { checkOptions, invalidOption, type OptionRules } from "@toolrail/error-shape";
import type { CredentialProvider, Executor } from "@toolrail/schema-core";
import { conditionProblem } from "@toolrail/schema-core/calls";
import { type Catalog, LETTERS, type Library } from "@toolrail/schema-core/catalog";
import type { Cipher } from "@toolrail/schema-core/secrets";
import type { ScriptRunner } from "./pipeline/script.ts";
import type { Middleware } from "./pipeline/types.ts";
import { type PatternList, type Policy, patternProblem, type Rule } from "./policy.ts";
import type { Stores } from "./stores/types.ts";
import type { CallEvent, Context, Settings } from "./types.ts";

/** What a gateway is made of. */
export type GatewayOptions = {
  catalog: Catalog;
  /** Documents and prompts. None by default. */
  library?: Library;
  /** By the `kind` of binding that each runs. */
  executors: Record<string, Executor>;
  /** Supplies credentials to the executors. By default each executor uses its own, and the gateway reads `process.env`. */
  credentials?: CredentialProvider;
  /** Runs around each call, batch and undo. The first in the list is the outermost. */
  middleware?: readonly Middleware[];
  /** `runScript` of `@toolrail/script`. Without it, `run` is disabled. */
  runScript?: ScriptRunner;
  /** In memory by default, where keys do not survive a restart. */
  stores?: Stores;
  /** Encrypts the secrets that `stores` must keep. By default its key is `TOOLRAIL_SECRET_KEY`, or the home's key file. */
  cipher?: Cipher;
  /** What errors tell a person to do. By default they name no command and no file. */
  advice?: {
    /** The `toolrail` command manages this gateway's catalog and stores. */
    cli?: boolean;
    /** Where a missing variable is set, as in "in the environment". */
    credentials?: string;
  };
  /** Called once for each request. */
  settings?(): Settings | Promise<Settings>;
  /** Called when a call, batch or undo ends. Whatever it throws is ignored. */
  onEvent?(event: CallEvent): void;
};

const patterns = (list: PatternList) => (given: unknown, path: string) => {
  checkOptions(given, "strings", path);
  for (const pattern of given as string[]) {
    const problem = patternProblem(pattern, list);
    const advice = list === "deny" && /^writes?$/i.test(pattern) ? "; to refuse every write, set read_only: true" : "";
    if (problem) throw invalidOption(path, `has "${pattern}", which ${problem}${advice}`);
  }
};

const RULE: OptionRules<Rule> = {
  tool: (given, path) => patterns("allow")([given], path),
  when(given, path) {
    checkOptions(given, "string", path);
    const problem = conditionProblem(given as string);
    if (problem) throw invalidOption(path, problem);
  },
  action(given, path) {
    if (given !== "confirm" && given !== "deny") throw invalidOption(path, "must be confirm or deny");
  },
};

function checkRules(given: unknown, path: string): void {
  checkOptions(given, "list", path);
  for (const [index, rule] of (given as Record<string, unknown>[]).entries()) {
    checkOptions(rule, RULE, `${path}[${index}]`);
    const missing = Object.keys(RULE).find((key) => rule?.[key] === undefined);
    if (missing) throw invalidOption(`${path}[${index}].${missing}`, "is required");
  }
}

const POLICY: OptionRules<Policy> = {
  read_only: "boolean",
  allow: patterns("allow"),
  deny: patterns("deny"),
  confirm: patterns("confirm"),
  no_confirm: patterns("no_confirm"),
  allow_unchecked: patterns("allow_unchecked"),
  allow_ungraded: patterns("allow_ungraded"),
  untrusted: patterns("untrusted"),
  rules: checkRules,
  untrusted_hours(given, path) {
    if (!Number.isFinite(given) || Number(given) <= 0) throw invalidOption(path, "must be a number above 0");
  },
  writes_per_hour(given, path) {
    if (!Number.isInteger(given) || Number(given) <= 0) throw invalidOption(path, "must be a whole number above 0");
  },
  min_grade(given, path) {
    if (!LETTERS.some((letter) => letter === given)) throw invalidOption(path, `must be one of ${LETTERS.join(", ")}`);
  },
};

/** Throws `INVALID_CONFIG` for a policy, or a list of them, that would not restrict what it seems to. */
export function checkPolicy(given: unknown, path: string): void {
  for (const policy of Array.isArray(given) ? given : [given]) checkOptions(policy, POLICY, path);
}

export const CONTEXT: OptionRules<Context> = {
  caller: "string",
  policy: checkPolicy,
  selection: (given, path) => checkOptions(given, Array.isArray(given) ? "strings" : "string", path),
  job(given, path) {
    checkOptions(given, { id: "string", seen: "strings" }, path);
    if (!Object(given).id) throw invalidOption(`${path}.id`, "is required");
  },
  signal: "object",
  forceSignal: "object",
  confirm: "function",
  willAsk: "boolean",
  allowDuplicates: "boolean",
  onProgress: "function",
  onSecrets: "function",
  pretest: "boolean",
  allowAnyFile: "boolean",
};

export const SETTINGS: OptionRules<Settings> = {
  policy: checkPolicy,
  grading: { max_age_days: "number" },
  selections: "object",
  files: { folders: "strings", excluded: "strings" },
  repeat_guard: { limit: "number", cool_down_seconds: "number" },
  ledger: { retention_days: "number", key_retention_days: "number" },
};

export const OPTIONS: OptionRules<GatewayOptions> = {
  catalog: "object",
  library: "object",
  executors: "object",
  credentials: "function",
  middleware(given, path) {
    checkOptions(given, "list", path);
    for (const [index, each] of (given as unknown[]).entries()) checkOptions(each, "function", `${path}[${index}]`);
  },
  runScript: "function",
  stores: "object",
  cipher: "object",
  advice: { cli: "boolean", credentials: "string" },
  settings: "function",
  onEvent: "function",
};
