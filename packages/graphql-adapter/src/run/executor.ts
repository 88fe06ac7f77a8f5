import { toFailure } from "@toolrail/error-shape";
import type { Args, Executor, HttpBinding } from "@toolrail/schema-core";
import { checkReply } from "@toolrail/schema-core/calls";
import { type GraphqlBinding, type GraphqlTool, toHttpTool, writeOperation } from "../binding.ts";
import type { FieldsChecker } from "./fields.ts";
import { withNextPage, withPage } from "./paging.ts";
import { readReply } from "./reply.ts";

/**
 * Creates the executor for GraphQL tools. It sends through `http`, which attaches and masks the credentials.
 *
 * @example
 * const executor = createGraphqlExecutor(createHttpExecutor({ credentials: (variable) => process.env[variable] }));
 */
export function createGraphqlExecutor(http: Executor<HttpBinding>): Executor<GraphqlBinding> {
  // Only a call with its own selection needs the schema and the GraphQL library.
  let undoRules: ReturnType<NonNullable<Executor["undoRules"]>> | undefined;
  let checker: Promise<FieldsChecker> | undefined;

  async function toBody(tool: GraphqlTool, args: Args, page?: unknown): Promise<Args> {
    const { operation, request } = tool.binding;
    const variables = withPage(tool.binding, args, page);
    if (typeof request === "string") return { query: request, variables };
    if (!request.fields || args[request.fields.argument] === undefined)
      return writeOperation(operation, request, variables);
    checker ??= import("./fields.ts").then(({ createFieldsChecker }) => createFieldsChecker());
    const selection = await (await checker)(tool, { ...request, fields: request.fields }, args);
    return writeOperation(operation, request, variables, selection);
  }

  return {
    async execute(tool, args, { page, ...options } = {}) {
      let body: Args;
      try {
        body = await toBody(tool, args, page);
      } catch (thrown) {
        return { ...toFailure(thrown), delivery: "not_sent" };
      }
      const sent = await http.execute(toHttpTool(tool, tool.binding), body, options);
      const read = sent.ok ? readReply(tool, sent) : sent;
      const outcome = tool.fails_when ? checkReply(tool, args, read) : read;
      return outcome.ok ? withNextPage(tool.binding, args, page, outcome) : outcome;
    },
    preview: (tool, args, options) =>
      toBody(tool, args).then((body) => http.preview(toHttpTool(tool, tool.binding), body, options), toFailure),
    undoRules: () => (undoRules ??= import("../undo/rules.ts").then(({ graphqlUndoRules }) => graphqlUndoRules)),
  };
}
