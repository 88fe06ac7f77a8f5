// A run may be continued by a process that lacks the variables of the one that started it, such as a server. Their
// values may be secrets, so only PATH and the names of the rest are kept.
import { delimiter, join } from "node:path";
import { ToolrailError } from "@toolrail/error-shape";
import { writeWhole } from "@toolrail/schema-core/files";
import type { Host } from "../host.ts";
import type { Fact } from "../rules/events.ts";
import type { Run } from "../rules/loop.ts";
import { some } from "../rules/text.ts";
import { folderOf } from "../steps/context.ts";
import { readRecord } from "../workspace/files.ts";

type Saved = { names: string[]; path: string };

/** Variables that describe a terminal, a login or a launcher. */
const INCIDENTAL =
  /^(_|(OLD)?PWD|SHLVL|SHELL|USER|LOGNAME|MAIL|LANG|DISPLAY|WINDOWID|STY|INIT_CWD|COLOR\w*|LS_COLORS|SSH_(CLIENT|CONNECTION|TTY))$|^(I?TERM|TMUX|LESS|LC_|XDG_|DBUS_|VSCODE_|__CF|npm_|TOOLRAIL_)/;

const fileOf = (host: Host, id: string) => join(folderOf(host, id), "variables.json");

export function saveVariables(host: Host, id: string): void {
  const names = Object.keys(process.env).filter((name) => /^\w+$/.test(name) && !INCIDENTAL.test(name));
  writeWhole(fileOf(host, id), JSON.stringify({ names, path: process.env.PATH ?? "" }));
}

/** Returns this process's PATH, after the folders of the starter's that it lacks. */
export function pathFor(host: Host, id: string): string {
  const current = process.env.PATH?.split(delimiter) ?? [];
  const saved = readRecord<Saved>(fileOf(host, id))?.path.split(delimiter) ?? [];
  return [...saved.filter((folder) => folder && !current.includes(folder)), ...current].join(delimiter);
}

/** Notes the lost variables in the events that continue a run. Throws if the loop file uses one of them. */
export function withLostVariables(host: Host, { id, loop }: Run, facts: Fact[]): Fact[] {
  const lost = readRecord<Saved>(fileOf(host, id))?.names.filter((name) => !(name in process.env)) ?? [];
  if (lost.length === 0 || facts.length === 0) return facts;
  const commands = JSON.stringify({ ...loop, goal: undefined, tasks: loop.tasks.map(({ checks }) => checks) });
  const used = new Set([
    ...[...commands.matchAll(/\$\{?(\w+)/g)].map(([, name]) => name),
    ...[...loop.agents, loop.judge].flatMap((agent) => (agent && "pass_env" in agent ? agent.pass_env : [])),
  ]);
  const needed = lost.filter((name) => used.has(name));
  if (needed.length > 0) {
    const message = `${id} uses variables that were set when it started, and that this process lacks: ${some(needed, 20)}`;
    throw new ToolrailError("BLOCKED", message, "Set them, or continue the run from the shell that started it.");
  }
  return facts.map((fact) =>
    fact.type === "approved" || fact.type === "resumed" ? { ...fact, lost_variables: lost } : fact,
  );
}
