import { isRecord } from "@toolrail/error-shape";
import { keyword, oneOrMany, strictMapping } from "@toolrail/schema-core";
import * as v from "valibot";
import type { AgentSpec, Limits } from "../rules/loop.ts";
import { asWord, checks, commandLine, phrase, text } from "./checks.ts";

export const DEFAULT_LIMITS: Limits = {
  iterations: 20,
  minutes: 120,
  tokens: 50_000_000,
  usd: 25,
  wait_minutes: 360,
  iteration_minutes: 30,
  check_minutes: 10,
  no_change: 2,
  same_failure: 5,
  pause_seconds: 5,
};

const amount = v.pipe(
  v.unknown(),
  v.transform((value) => (typeof value === "string" && /^\d+(\.\d+)?$/.test(value) ? Number(value) : value)),
  v.number("must be a plain number"),
  v.finite("must be finite"),
  v.gtValue(0, "must be above 0"),
);
const whole = v.optional(v.pipe(amount, v.integer("must be a whole number")));
// Node's timers reach 24 days.
const minutes = v.optional(v.pipe(amount, v.maxValue(20_160, "must be at most 20160, which is two weeks")));

export const limits = strictMapping({
  iterations: whole,
  minutes,
  tokens: whole,
  usd: v.optional(amount),
  wait_minutes: minutes,
  iteration_minutes: minutes,
  check_minutes: minutes,
  idle_minutes: minutes,
  no_change: whole,
  same_failure: whole,
  pause_seconds: v.optional(amount),
});

const list = <const Item extends v.GenericSchema>(item: Item) => v.nullish(oneOrMany(item), []);
const words = v.array(v.pipe(v.unknown(), v.transform(asWord), v.string("must be text; put it in quotes")));
const shellLine = v.pipe(
  commandLine,
  v.transform((line) => ["sh", "-c", line]),
);

const external = {
  model: v.optional(text),
  permissions: v.optional(keyword(["read", "edit", "full"]), "edit"),
  pass_env: list(text),
};

const commandAgent = strictMapping({
  command: v.lazy((value) => (Array.isArray(value) ? v.pipe(words, v.nonEmpty("must not be empty")) : shellLine)),
  reports: list(keyword(["tokens", "usd"])),
  ...external,
});

const driver = keyword(["claude", "codex", "gemini", "opencode", "acp"]);
const driverOptions = { driver, args: v.optional(words, []), allow: list(commandLine), ...external };
const driverAgent = strictMapping({ ...driverOptions, executable: v.optional(text) });
const acpAgent = strictMapping({ ...driverOptions, executable: text, reports: list(keyword(["tokens", "usd"])) });
const bareDriver = v.pipe(
  driver,
  v.notValue("acp", "must name the program, as in { driver: acp, executable: gemini, args: [--acp] }"),
  v.transform((name) => v.parse(driverAgent, { driver: name })),
);

const modelAgent = strictMapping({ model: text, tools: v.optional(oneOrMany(text)) });

const agent = v.lazy((value): v.GenericSchema<unknown, AgentSpec> => {
  if (!isRecord(value)) return bareDriver;
  if ("driver" in value) return v.is(keyword(["acp"]), value.driver) ? acpAgent : driverAgent;
  return "tools" in value || Object.keys(value).join() === "model" ? modelAgent : commandAgent;
});

const pattern = v.pipe(
  phrase,
  v.maxLength(1000, "must be at most 1,000 characters"),
  v.excludes("\\", "must use / between folders"),
  v.regex(/^(?!!?[/~])/, "must be relative to the folder that the loop runs in"),
);

const host = v.pipe(
  text,
  v.toLowerCase(),
  v.regex(
    /^(localhost|\[[\da-f:]+\]|(\*\.)?[\w-]+(\.[\w-]+)+)(:[1-9]\d{0,4})?$/,
    "must be a host such as example.com, *.example.com or localhost:5432",
  ),
);
const fullPath = v.pipe(text, v.regex(/^~?\/[^*?[\]]*$/, "must be a path that starts with / or ~/, and not a pattern"));
const variable = v.pipe(text, v.regex(/^\w+\*?$/, "must be the name of a variable, or a prefix such as AWS_*"));
const sandboxRules = strictMapping({
  network: list(host),
  read: list(fullPath),
  write: list(fullPath),
  env: list(variable),
});
const sandboxSwitch = v.pipe(
  v.boolean("must be true, false or a mapping of network, read, write and env"),
  v.transform((isOn) => isOn && v.parse(sandboxRules, {})),
);
const sandbox = v.lazy((value) => (isRecord(value) ? sandboxRules : sandboxSwitch));

export const loopFile = strictMapping({
  name: v.optional(phrase),
  goal: text,
  checks: v.nullish(checks, []),
  tasks: v.optional(v.pipe(v.string("must be the path of a task file"), text)),
  parallel: v.optional(v.pipe(amount, v.integer("must be a whole number"), v.maxValue(16, "must be at most 16"))),
  protect: v.nullish(oneOrMany(pattern)),
  copy: list(pattern),
  setup: list(commandLine),
  agent: v.pipe(oneOrMany(agent), v.minLength(1, "must name an agent")),
  judge: v.optional(agent),
  plan: v.optional(v.boolean("must be true or false"), false),
  gates: list(keyword(["start", "plan", "success"])),
  limits: v.nullish(limits, {}),
  git: v.optional(v.boolean("must be true or false")),
  sandbox: v.optional(sandbox),
  notify: v.optional(commandLine),
  on_success: v.optional(commandLine),
  schedule: v.optional(text),
  timezone: v.optional(text),
});
