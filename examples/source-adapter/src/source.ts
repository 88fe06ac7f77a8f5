import { isRecord, type JsonSchema } from "@toolrail/error-shape";
import {
  checkFormat,
  type Document,
  keyword,
  type Loaded,
  mapping,
  nameTools,
  type Problem,
  type Service,
  strictMapping,
  type Tool,
} from "@toolrail/schema-core";
import { invalidFile, toProblem } from "@toolrail/schema-core/files";
import * as v from "valibot";

/** All that the executor needs. It names the credential's variable, and never holds its value. */
export type RpcBinding = { kind: "json_rpc"; base_url: string; method: string; token_env?: string };

const format = strictMapping({ url: v.optional(v.string()), methods: mapping(v.unknown()) });

const methodFormat = strictMapping({
  description: v.string(),
  effect: v.optional(keyword(["read", "write", "destructive"]), "destructive"),
  params: v.optional(mapping(v.custom<JsonSchema>(isRecord, "must be a JSON Schema")), {}),
});

/** Makes a tool of each method in a JSON or YAML file. A bad method costs only its own tool. */
export async function loadMethods(document: Document, service: Service): Promise<Loaded> {
  const { methods } = await checkFormat(format, document);
  const { namespace, base_url, auth = [], tls } = service;
  const token_env = auth.find((each) => each.type === "bearer")?.env;
  if (!base_url || tls || auth.length > (token_env ? 1 : 0)) {
    throw invalidFile({ file: document.file, message: "needs a base_url, and can use only bearer auth and no tls" });
  }
  const names = nameTools(namespace, Object.keys(methods));
  const tools: Tool<RpcBinding>[] = [];
  const problems: Problem[] = [];
  for (const [index, [method, value]] of Object.entries(methods).entries()) {
    try {
      const { description, effect, params } = await checkFormat(methodFormat, document, {
        path: ["methods", method],
        value,
      });
      tools.push({
        name: names[index] ?? method,
        namespace,
        description,
        effect,
        input: { type: "object", properties: params, required: Object.keys(params), additionalProperties: false },
        requires: token_env ? [token_env] : [],
        binding: { kind: "json_rpc", base_url, method, token_env },
      });
    } catch (error) {
      problems.push(toProblem(error, document.file));
    }
  }
  return { namespace, tools, problems, files: [] };
}
