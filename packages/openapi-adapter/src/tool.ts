import { type HttpTool, inferEffect, type Service } from "@toolrail/schema-core";
import { sharedBinding } from "@toolrail/schema-core/http";
import { HTTP_TOKEN, type Operation } from "./document/operations.ts";
import type { ApiDocument } from "./document/references.ts";
import type { Warn } from "./document/swagger.ts";
import { describeOperation } from "./prose.ts";
import { readReply } from "./reply.ts";
import { createRequestReader } from "./request/input.ts";
import { slotOf } from "./request/parameters.ts";
import { createSchemaConverter } from "./schemas/convert.ts";
import { createOutliner } from "./schemas/outline.ts";
import type { Destination } from "./service/destinations.ts";
import { type OperationAuth, slotOfAuth } from "./service/operation-auth.ts";
import { defined, recordOf, textsOf, unlessEmpty } from "./values.ts";

/** The settings of a tool that are decided before its operation is read. */
type ToolSettings = Destination & OperationAuth & { name: string };

/**
 * Returns a function that builds the tools of one document, which share its converted schemas. That function throws for
 * an operation that cannot be used.
 */
export function createToolBuilder(
  api: ApiDocument,
  service: Service,
): (operation: Operation, settled: ToolSettings, warn: Warn) => HttpTool {
  const schemas = createSchemaConverter(api);
  const readRequest = createRequestReader(api, schemas);
  const outline = createOutliner(schemas.flatten);
  const fixedHeaders = Object.keys(service.headers ?? {}).map((name) => slotOf("header", name));

  return (operation, { name, base_url, disabled, auth, requires }, warn) => {
    const { id, method, key, own } = operation;
    if (!HTTP_TOKEN.test(method) || method === "CONNECT") throw new Error("its method cannot be sent");
    const filled = new Set([...fixedHeaders, ...auth.map(slotOfAuth)]);
    const { input, path, parameters, body } = readRequest(operation, filled, warn);
    const { description, details } = describeOperation(own, `${method} ${key}`);
    const { accept, output } = readReply(operation, api, outline);
    const makesSomething = ["201", "202"].some((status) => status in recordOf(own.responses));
    return defined({
      name,
      namespace: service.namespace,
      description,
      details,
      ...inferEffect({ id, method, path: key, summary: description, details, input, makesSomething }),
      tags: unlessEmpty(textsOf(own.tags)),
      deprecated: own.deprecated === true || undefined,
      input,
      output,
      requires: unlessEmpty(requires),
      disabled,
      binding: defined({ method, base_url, path, parameters, body, accept, auth, ...sharedBinding(service) }),
    });
  };
}
