import type { JsonSchema } from "@toolrail/error-shape";
import {
  type HttpParameter,
  isTransportHeader,
  type ParameterStyle,
  type Serialization,
} from "@toolrail/schema-core/http";
import type { Parameter } from "../document/operations.ts";
import { HTTP_TOKEN, type Operation } from "../document/operations.ts";
import { type ApiDocument, ifReadable } from "../document/references.ts";
import { upgradeParameter, type Warn } from "../document/swagger.ts";
import type { Schemas } from "../schemas/convert.ts";
import { defined, type Json, listOf, recordOf, textOf } from "../values.ts";
import { preferredMedia } from "./media.ts";

const DELIMITED: ParameterStyle[] = ["spaceDelimited", "pipeDelimited", "tabDelimited"];
const STYLES: Record<HttpParameter["in"], ParameterStyle[]> = {
  path: ["simple", "label", "matrix", ...DELIMITED],
  query: ["form", "deepObject", ...DELIMITED],
  header: ["simple", ...DELIMITED],
  cookie: ["form", "cookie"],
  querystring: [],
};

/** Headers that belong to the transport, or that other parts of a binding set. */
export const isReservedHeader = (name: string) =>
  isTransportHeader(name) || /^(accept|content-type|cookie)$/i.test(name);

/** One argument, before it has its name. */
export type Input = { name: string; in: HttpParameter["in"] | "body"; schema: JsonSchema; required: boolean };

/** Returns a parameter's slot: its location and name, which together identify it. */
export const slotOf = (place: unknown, name: string) => `${place} ${place === "header" ? name.toLowerCase() : name}`;

export const AUTHORIZATION = slotOf("header", "Authorization");

/** Merges the path item's parameters with the operation's, which override them. */
export function declaredParameters(operation: Operation, api: ApiDocument, warn: Warn): Parameter[] {
  const bySlot = new Map<string, Parameter>();
  for (const list of [operation.pathItem.parameters, operation.own.parameters]) {
    const entries = api.follow(list) ?? [];
    if (!Array.isArray(entries) && Object.keys(entries).length > 0) throw new Error("its parameters are not a list");
    for (const entry of listOf(entries)) {
      const parameter = followOrWarn(entry, api, warn);
      if (!parameter) continue;
      const name = textOf(parameter.name);
      const place = textOf(parameter.in).toLowerCase();
      const error = findParameterError(name, place);
      const required = parameter.required === true;
      if (error && required) throw new Error(error);
      if (error) warn(`${error}, and is left out`);
      else bySlot.set(slotOf(place, name), { name, in: place, required, spec: upgradeParameter(parameter, warn) });
    }
  }
  return [...bySlot.values()];
}

/** Follows a reference to a parameter or a body. A broken one costs only that part of the operation. */
export function followOrWarn(value: unknown, api: ApiDocument, warn: Warn): Json | undefined {
  try {
    return recordOf(api.follow(value));
  } catch (error) {
    warn(`${(error as Error).message}, so that part of the request is not described`);
    return undefined;
  }
}

function findParameterError(name: string, place: string): string | undefined {
  if (!name) return place === "body" ? undefined : "a parameter has no name";
  if (!Object.hasOwn(STYLES, place) && place !== "body" && place !== "formdata") {
    return `the parameter ${name} is not in the path, query, header or cookie`;
  }
  return place === "header" && !HTTP_TOKEN.test(name) ? `the header ${name} has a name that HTTP forbids` : undefined;
}

/** Whether a caller gives this parameter. `filled` holds the slots that credentials and fixed headers take. */
export function isArgument(
  parameter: Parameter,
  filled: Set<string>,
): parameter is Parameter & Pick<HttpParameter, "in"> {
  const { name, in: place } = parameter;
  const slot = slotOf(place, name);
  const isReserved = slot === AUTHORIZATION || (place === "header" && isReservedHeader(name));
  return Object.hasOwn(STYLES, place) && !isReserved && !filled.has(slot);
}

/** A parameter's schema, and the media type that it is written as if it has one in place of a style. */
export function readParameter(
  spec: Json,
  api: ApiDocument,
  schemas: Schemas,
): { schema: JsonSchema; media_type?: string } {
  const media = preferredMedia(spec.content, api);
  const schema = schemas.argument(media ? media.entry.schema : spec.schema, {
    description: spec.description,
    deprecated: spec.deprecated,
    example: sampleOf(spec, api) ?? (media && sampleOf(media.entry, api)),
  });
  return { schema, media_type: media?.kind === "wildcard" ? "application/json" : media?.type };
}

/** How a parameter or a form field is written. A style that its place does not have is dropped. */
export function serializationOf({ style, explode, allowReserved }: Json, place: HttpParameter["in"]): Serialization {
  return defined({
    style: style ? STYLES[place].find((known) => known.toLowerCase() === textOf(style).toLowerCase()) : undefined,
    explode: typeof explode === "boolean" ? explode : undefined,
    allow_reserved: allowReserved === true || undefined,
  });
}

/** The sample value of a parameter or a media type. */
export function sampleOf(holder: Json, api: ApiDocument): unknown {
  const [first] = Object.values(recordOf(holder.examples));
  const named = recordOf(ifReadable(() => api.follow(first)));
  return holder.example ?? holder["x-example"] ?? named.dataValue ?? named.value;
}
