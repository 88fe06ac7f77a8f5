import type { JsonSchema } from "@toolrail/error-shape";
import { type HttpTool, inferEffect, type Service } from "@toolrail/schema-core";
import { conceal } from "@toolrail/schema-core/calls";
import { sharedBinding } from "@toolrail/schema-core/http";
import { HTTP_TOKEN, type Operation } from "./document/operations.ts";
import { type ApiDocument, ifReadable } from "./document/references.ts";
import { responseContent, type Warn } from "./document/swagger.ts";
import { describeOperation } from "./prose.ts";
import { createRequestReader } from "./request/input.ts";
import { isMediaType, type Media, preferredMedia } from "./request/media.ts";
import { slotOf } from "./request/parameters.ts";
import { createSchemaConverter } from "./schemas/convert.ts";
import { createOutliner } from "./schemas/outline.ts";
import type { Destination } from "./service/destinations.ts";
import { type OperationAuth, slotOfAuth } from "./service/operation-auth.ts";
import { defined, recordOf, textsOf, unlessEmpty } from "./values.ts";

type Outline = (schemas: unknown[]) => JsonSchema | undefined;

/** The settings of a tool that are decided before its operation is read. */
type ToolSettings = Destination & OperationAuth & { name: string };

/**
 * Returns a function that builds the tools of one document, which share its converted schemas. That function throws for
 * an operation that cannot be used.
 */
export function createToolBuilder(
  api: ApiDocument,
  operations: Operation[],
  service: Service,
): (operation: Operation, settled: ToolSettings, warn: Warn) => HttpTool {
  const schemas = createSchemaConverter(api);
  const readRequest = createRequestReader(api, operations, schemas);
  const outline = createOutliner(schemas.flatten);
  const fixedHeaders = Object.keys(service.headers ?? {}).map((name) => slotOf("header", name));

  return (operation, { name, base_url, disabled, auth, requires }, warn) => {
    const { id, method, key, own } = operation;
    if (!HTTP_TOKEN.test(method) || method === "CONNECT") throw new Error("its method cannot be sent");
    const filled = new Set([...fixedHeaders, ...auth.map(slotOfAuth)]);
    const { input, defaults, credentials, path, parameters, body } = readRequest(operation, filled, auth, warn);
    const { description, details } = describeOperation(own, `${method} ${key}`);
    const { accept, output } = readReply(operation, api, outline);
    const makesSomething = ["201", "202"].some((status) => status in recordOf(own.responses));
    const tool: HttpTool = defined({
      name,
      namespace: service.namespace,
      description,
      details,
      ...inferEffect({ id, method, path: key, summary: description, details, input, makesSomething }),
      tags: unlessEmpty(textsOf(own.tags)),
      deprecated: own.deprecated === true || undefined,
      input,
      defaults,
      output,
      requires: unlessEmpty(requires),
      disabled,
      binding: defined({ method, base_url, path, parameters, body, accept, auth, ...sharedBinding(service) }),
    });
    if (credentials.length === 0) return tool;
    // They are hidden and not dropped, so that a schema file can still pin them. An open body stays open.
    const hiding = conceal(tool, {}, credentials) as HttpTool;
    return { ...hiding, input: { ...hiding.input, additionalProperties: input.additionalProperties } };
  };
}

/** Returns the Accept header and an outline of a successful reply. An invalid response definition is ignored. */
function readReply(operation: Operation, api: ApiDocument, outline: Outline): { accept?: string; output?: JsonSchema } {
  const follow = (value: unknown) => recordOf(ifReadable(() => api.follow(value)));
  const responses = Object.entries(follow(operation.own.responses));
  const successes = responses.filter(([status]) => /^2/.test(status));
  // If there is a 2xx response, `default` describes the errors.
  const chosen = successes.length > 0 ? successes : responses.filter(([status]) => status === "default");
  const contents = chosen
    .filter(([status], _, all) => status !== "204" || all.length === 1)
    .map(([, response]) => responseContent(follow(response), operation, api));
  const preferred = contents.flatMap((content) => ifReadable(() => preferredMedia(content, api)) ?? []);

  const declared = new Set(contents.flatMap((content) => Object.keys(content)).filter(isMediaType));
  const json = preferred.find(({ kind }) => kind === "json")?.type;
  const others = [...declared].filter((type) => type !== json);
  const accept = (json ? [json, ...others.map((type) => `${type};q=0.8`)] : others).join(", ");
  const isJson = ({ kind }: Media) => kind === "json" || kind === "wildcard";
  return {
    accept: accept && accept !== "*/*" ? accept : undefined,
    output: preferred.every(isJson) ? outline(preferred.map(({ entry }) => schemaOf(entry.schema, api))) : undefined,
  };
}

/** A binary reply gets no outline, because it is not delivered as the string that its schema describes. */
function schemaOf(raw: unknown, api: ApiDocument): unknown {
  const { type, format } = recordOf(ifReadable(() => api.follow(raw)));
  return type === "file" || format === "binary" ? undefined : raw;
}
