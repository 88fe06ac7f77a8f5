import { isRecord } from "@toolrail/error-shape";

const asRecord = (value: unknown) => (isRecord(value) ? value : {});
const reference = (variable: unknown) => `\${${variable}}`;

/** Rewrites the keys that only some clients use in a server's entry as those that most use. */
export function toCommonKeys(given: unknown): unknown {
  if (!isRecord(given)) return given;
  const { command, bearer_token_env_var: bearer } = given;
  // opencode lists the program with its arguments, and Zed's older form nests them.
  const program = Array.isArray(command) ? { command: command[0], args: command.slice(1) } : {};
  const nested = isRecord(command) ? { ...command, command: command.path } : {};
  const entry: Record<string, unknown> = { env: given.environment, ...given, ...program, ...nested };
  // Codex names the variables that it passes on, and those that hold headers.
  const passed = [given.env_vars ?? []].flat().map((each) => (isRecord(each) ? each.name : each));
  if (passed.length > 0)
    entry.env = { ...Object.fromEntries(passed.map((name) => [name, reference(name)])), ...asRecord(entry.env) };
  entry.headers ??= {
    ...asRecord(given.http_headers),
    ...Object.fromEntries(
      Object.entries(asRecord(given.env_http_headers)).map(([name, env]) => [name, reference(env)]),
    ),
    ...(bearer !== undefined && { Authorization: `Bearer ${reference(bearer)}` }),
  };
  entry.disabledTools = [given.disabledTools, given.disabled_tools, given.excludeTools].flatMap((list) => list ?? []);
  entry.enabledTools ??= given.enabled_tools ?? given.includeTools;
  return entry;
}
