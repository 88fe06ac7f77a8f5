import type { JsonSchema } from "@toolrail/error-shape";
import type { Operation } from "./document/operations.ts";
import { type ApiDocument, ifReadable } from "./document/references.ts";
import { responseContent } from "./document/swagger.ts";
import { isMediaType, type Media, preferredMedia } from "./request/media.ts";
import { recordOf } from "./values.ts";

type Outline = (schemas: unknown[]) => JsonSchema | undefined;

/** Returns the Accept header and an outline of a successful reply. An invalid response definition is ignored. */
export function readReply(
  operation: Operation,
  api: ApiDocument,
  outline: Outline,
): { accept?: string; output?: JsonSchema } {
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
  const accept = preferred.find(({ kind }) => kind === "json")?.type ?? [...declared].join(", ");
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
