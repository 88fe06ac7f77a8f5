import type { Importer } from "@toolrail/schema-core";
import { toProblem } from "@toolrail/schema-core/files";
import { inspectFlowMcp } from "./inspect.ts";

/** Loads the schemas that a schema file's `flowmcp` key names: those of its namespace, if there are several. It does not throw. */
export const flowMcpImporter: Importer = async (path, service) => {
  try {
    const { namespaces, problems, files } = await inspectFlowMcp(path);
    const [only, ...others] = namespaces;
    const own = others.length === 0 ? only : namespaces.find((each) => each.service.namespace === service.namespace);
    if (own) {
      const loaded = await own.load(path, service);
      return { ...loaded, problems: [...loaded.problems, ...problems], files };
    }
    const message = only ? `has several namespaces, and none is ${service.namespace}` : "holds no FlowMCP schema";
    return { tools: [], files, problems: [...problems, { severity: "error", file: path, message }] };
  } catch (error) {
    return { tools: [], files: [], problems: [toProblem(error, path)] };
  }
};
