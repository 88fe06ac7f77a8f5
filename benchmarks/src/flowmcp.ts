// Runs the first test of every tool in a checkout of flowmcp-schemas-public against a loopback recorder, and compares
// the requests with those of a checkout of flowmcp-core. To give core its input, it imports the schemas into Node.
import { mkdtempSync, readdirSync, rmSync } from "node:fs";
import { loadavg, tmpdir } from "node:os";
import { join, parse, resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { type FlowMcpBinding, inspectFlowMcp } from "@toolrail/flowmcp-adapter";
import { openHome } from "@toolrail/home";
import { type Args, checkArguments, type Tool } from "@toolrail/schema-core";
import { comparer, type Main } from "./flowmcp/core.ts";
import { standIn, startRecorder } from "./flowmcp/recorder.ts";

const MIN_SHARE = 0.95;

const [schemas, core] = process.argv.slice(2).map((path) => resolve(process.env.INIT_CWD ?? "", path));
if (!schemas || !core) throw new Error("Give the paths of checkouts of flowmcp-schemas-public and flowmcp-core");
const folder = join(schemas, "schemas");
const compare = await comparer(core);
const counts = new Map<string, number>();
const count = (what: string) => counts.set(what, (counts.get(what) ?? 0) + 1);

const recorder = await startRecorder();
const keys: Record<string, string> = {};
const home = openHome({ folder: mkdtempSync(join(tmpdir(), "toolrail-bench-")), env: keys });
const [started, cpu] = [performance.now(), process.cpuUsage()];
const added = await home.add(folder, { baseUrl: recorder.url });
if (!added.ok) throw new Error(added.error.message);
const { user, system } = process.cpuUsage(cpu);
const seconds = { wall: (performance.now() - started) / 1e3, cpu: (user + system) / 1e6, load: loadavg()[0] };

const tools = new Map<string, Tool>();
for (const { service, load } of (await inspectFlowMcp(folder)).namespaces) {
  // Core reads a key under its parameter's name.
  for (const [name, { env }] of Object.entries(service.server_params))
    keys[env] = keys[name] = `dummy-${name.toLowerCase()}`;
  for (const tool of (await load(folder, service)).tools)
    for (const name of [tool.name, ...(tool.other_names ?? [])]) tools.set(name, tool);
}

/** A handler expects its API's own reply, which a recorder can only imitate, so a few shapes are tried. */
async function run(name: string, tool: Tool, args: Args) {
  const failures = [];
  for (const [caller, reply] of Object.entries({ declared: standIn(tool.output), object: {}, list: [] })) {
    Object.assign(recorder, { requests: [], reply });
    const result = await home.gateway.call({ tool: name, args }, { caller });
    if (result.ok) return undefined;
    failures.push(result.error);
  }
  return failures[0];
}

async function trial(main: Main, id: string, file: string): Promise<void> {
  const second = `${main.namespace}_${id}_${parse(file).name}`;
  const name = tools.has(second) ? second : `${main.namespace}/tool/${id}`;
  const tool = tools.get(name) as Tool;
  const described = await home.gateway.describe(name);
  const disabled = described.ok ? described.data?.disabled : "not listed";
  if (disabled)
    return void count(`disabled: ${/^needs the (librar|list)/.exec(disabled)?.[0].replace(/r$/, "ry") ?? disabled}`);

  const { _description, ...test } = main.tools[id]?.tests[0] ?? {};
  const hasHooks = Boolean((tool.binding as FlowMcpBinding).handlers);
  const isAsWritten = checkArguments(tool, test).ok;
  const error = await run(name, tool, isAsWritten ? test : (tool.examples?.[0] ?? test));
  const [ours] = recorder.requests;
  count("enabled");
  count(hasHooks ? "enabled, with hooks" : `enabled, without hooks, binding ${tool.binding.kind}`);
  if (error) {
    console.error(`${tool.name}: ${error.message} ${JSON.stringify(error.upstream ?? "").slice(0, 150)}`);
    count(ours ? "failed on the recorder's reply" : "failed before any request");
  } else {
    count("passed");
    if (!isAsWritten) count("passed, as the example that the test became");
  }
  if (ours && !hasHooks) count(`request: ${await compare({ main, id, test, tool, keys, ours })}`);
}

for (const file of readdirSync(folder, { recursive: true, encoding: "utf8" }).filter((name) => name.endsWith(".mjs"))) {
  const { main }: { main: Main } = await import(pathToFileURL(join(folder, file)).href);
  for (const id of Object.keys(main.tools)) await trial(main, id, file);
}
await home.close();
recorder.close();
rmSync(home.paths.root, { recursive: true });

console.log({ listed: added.data?.tools, add_seconds: seconds, ...Object.fromEntries([...counts].sort()) });
process.exitCode = (counts.get("passed") ?? 0) >= MIN_SHARE * (counts.get("enabled") ?? 1) ? 0 : 1;
