import { relative, resolve } from "node:path";
import type { ToolCallUpdate } from "@agentclientprotocol/sdk/unstable";
import * as v from "valibot";
import type { Launch } from "./driver.ts";
import { splitCommands } from "./simple-commands.ts";

const commandInput = v.object({ command: v.union([v.string(), v.array(v.string())]) });

/** Answers an agent's request for permission, as the loop file's `permissions` and `allow` say. */
export function isPermitted(call: ToolCallUpdate, launch: Launch): boolean {
  const { permissions, directory, notesFolder, commands } = launch;
  if (permissions === "full" || call.kind === "think") return true;
  const folders = notesFolder ? [directory, notesFolder] : [directory];
  const paths = [
    ...(call.locations ?? []).map(({ path }) => path),
    ...(call.content ?? []).flatMap((content) => (content.type === "diff" ? content.path : [])),
  ];
  const isInside = paths.every((path) =>
    folders.some((folder) => relative(folder, resolve(directory, path)).split("/")[0] !== ".."),
  );
  if (call.kind === "read" || call.kind === "search") return isInside;
  if (permissions === "read") return false;
  if (call.kind === "edit" || call.kind === "delete" || call.kind === "move") return isInside;
  if (call.kind !== "execute") return false;
  const parts = splitCommands(commandLine(call));
  return parts.length > 0 && parts.every((part) => commands.some((command) => isUseOf(part, command)));
}

/** The protocol has no field for a command. Most agents put it in the tool's input, and the others in the title. */
function commandLine({ rawInput, title }: ToolCallUpdate): string {
  if (!v.is(commandInput, rawInput)) return title ?? "";
  const { command } = rawInput;
  if (typeof command === "string") return command;
  return command.length === 3 && /(^|\/)(ba|z)?sh -l?c$/.test(command.slice(0, 2).join(" "))
    ? (command[2] ?? "")
    : command.join(" ");
}

/** Further arguments are allowed, unless they could run another command or write a file. */
const isUseOf = (part: string, command: string) =>
  part === command ||
  (part.startsWith(`${command} `) && !/[`()<>\\]/.test(part.slice(command.length).replace(" 2>&1", "")));
