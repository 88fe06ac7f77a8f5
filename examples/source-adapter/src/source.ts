import { isRecord, type JsonSchema } from "@toolrail/error-shape";
import {
  checkFormat,
  documentSource,
  keyword,
  mapping,
  NAMESPACE_PATTERN,
  nameTools,
  type Problem,
  type Source,
  strictMapping,
  type Tool,
} from "@toolrail/schema-core";
import { toProblem } from "@toolrail/schema-core/files";
import * as v from "valibot";

/** All that the executor needs. It names the credential's variable, and never holds its value. */
export type RpcBinding = { kind: "json-rpc"; base_url: string; method: string; token_env: string };

const format = strictMapping({
  namespace: v.pipe(v.string(), v.regex(NAMESPACE_PATTERN, "must be lower-case letters, digits and hyphens")),
  url: v.pipe(v.string(), v.url("must be a URL")),
  token_env: v.string(),
  methods: mapping(v.unknown()),
});

const methodFormat = strictMapping({
  description: v.string(),
  effect: v.optional(keyword(["read", "write", "destructive"]), "destructive"),
  params: v.optional(mapping(v.custom<JsonSchema>(isRecord, "must be a JSON Schema")), {}),
});

/** Makes a tool of each method in a JSON or YAML file. A bad method costs only its own tool. */
export const rpcSource: Source = documentSource(async (document) => {
  const { namespace, url, token_env, methods } = await checkFormat(format, document);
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
        requires: [token_env],
        binding: { kind: "json-rpc", base_url: url, method, token_env },
      });
    } catch (error) {
      problems.push(toProblem(error, document.file));
    }
  }
  return { namespace, tools, problems, files: [] };
});
