import { parse } from "node:path";
import { type Loaded, nameTools, type Problem, type Service, type Tool } from "@toolrail/schema-core";
import { jsonBytes } from "@toolrail/schema-core/calls";
import { toProblem } from "@toolrail/schema-core/files";
import { LIMITS } from "../limits.ts";
import { toolFormat, unusedKeys } from "../read/format.ts";
import { checkPart } from "../read/module.ts";
import type { Schema } from "../read/schema.ts";
import { createToolFactory } from "./tool.ts";

const MAX_WIRE_NAME_LENGTH = 63;

type LoadedTool = { id: string; schema: Schema; tool: Omit<Tool, "name"> | undefined };

/** The tools of one namespace's schemas. `path` is where their code is found at a call. */
export async function loadNamespace(schemas: Schema[], service: Service, path: string): Promise<Loaded> {
  const problems = schemas.flatMap((schema) => schema.problems);
  const loaded: LoadedTool[] = [];
  for (const schema of schemas) loaded.push(...(await makeTools(schema, service, path, problems)));

  // As in FlowMCP, the first file keeps a name that two share. Broken tools count, so that fixing one renames no other.
  const firsts = new Map(loaded.toReversed().map((each) => [each.id, each]));
  const isFirst = (each: LoadedTool) => firsts.get(each.id) === each;
  const names = nameTools(
    service.namespace,
    loaded.map((each) => {
      const id = isFirst(each) ? each.id : `${each.id}_${parse(each.schema.entry).name}`;
      return { id, identity: isFirst(each) ? id : `${id} ${each.schema.main.root} ${each.schema.main.name}` };
    }),
  );
  const tools = new Map<string, Tool>();
  for (const [index, each] of loaded.entries()) {
    const name = names[index] ?? "";
    const { id, schema, tool } = each;
    const warn = (message: string) =>
      problems.push({ severity: "warning", file: schema.file, message: `${id}: ${message}` });
    if (!tool) continue;
    if (!isFirst(each)) warn(`${firsts.get(id)?.schema.entry} has a tool of this name too, so this one is ${name}`);
    tools.set(name, { name, ...tool, ...(isFirst(each) && { other_names: flowMcpNames(schema.main.namespace, id) }) });
  }
  return {
    namespace: service.namespace,
    description: describe(schemas),
    tools: [...tools.values()],
    problems,
    files: [],
  };
}

/** One line on what a namespace's schemas are for. */
export function describe(schemas: Schema[]): string {
  const [only, ...others] = schemas;
  const text = others.length === 0 ? only?.main.description : schemas.map(({ main }) => main.name).join(", ");
  return (text ?? "").replace(/\s+/g, " ").slice(0, 300).trim();
}

async function makeTools(schema: Schema, service: Service, path: string, problems: Problem[]): Promise<LoadedTool[]> {
  const { file, main, limits } = schema;
  const makeTool = createToolFactory(schema, service, path);
  // Tests are checked against the schema's own patterns, each of which can be made to take a second.
  const deadline = performance.now() + limits.seconds * 1000;
  let bytes = 0;
  const warnings: string[] = [];
  const loaded: LoadedTool[] = [];
  for (const [id, written] of Object.entries(main.tools)) {
    const warn = (message: string) => warnings.push(`${id}: ${message}`);
    let tool: LoadedTool["tool"];
    try {
      if (bytes > LIMITS.toolBytes || performance.now() > deadline) throw new Error("the schema's tools are too large");
      const checked = await checkPart(toolFormat, file, ["main", "tools", id], written);
      for (const key of unusedKeys(written, toolFormat)) warn(`${key} is not carried over`);
      tool = makeTool(id, checked, warn, deadline);
      bytes += jsonBytes(tool);
    } catch (error) {
      const problem = toProblem(error, file);
      problems.push({ ...problem, message: `${id} was skipped: ${problem.message}` });
    }
    loaded.push({ id, schema, tool });
  }
  for (const message of [...summarize(loaded), ...warnings.slice(0, LIMITS.warnings)]) {
    problems.push({ severity: "warning", file, message });
  }
  return loaded;
}

function summarize(loaded: LoadedTool[]): string[] {
  if (loaded.length === 0) return ["has no tools"];
  const reasons = loaded.flatMap(({ tool }) => tool?.disabled?.reason ?? []);
  return [...new Set(reasons)].map((reason) => {
    const count = reasons.filter((each) => each === reason).length;
    return `${count} of its tools ${count > 1 ? "are" : "is"} disabled: ${reason}`;
  });
}

/** A tool's id, its wire name as the specification spells it, and as flowmcp-core does. */
function flowMcpNames(namespace: string, id: string): string[] {
  const snake = (text: string) => text.replace(/([a-z0-9])([A-Z])/g, "$1_$2").toLowerCase();
  const core = `${snake(id)}_${snake(namespace)}`
    .slice(0, MAX_WIRE_NAME_LENGTH)
    .replaceAll(":", "")
    .replace(/[-/]/g, "_");
  return [...new Set([`${namespace}/tool/${id}`, `${id}_${namespace}`, core])];
}
