import type { JsonSchema } from "@toolrail/error-shape";
import { type Auth, effectOf, type HttpBinding, type InputSchema, type Tool } from "@toolrail/schema-core";
import { nameArguments } from "@toolrail/schema-core/catalog";
import { type HttpParameter, isJsonPatch } from "@toolrail/schema-core/http";
import type { Operation, Parameter } from "../document/operations.ts";
import type { ApiDocument } from "../document/references.ts";
import { upgradeBody, type Warn } from "../document/swagger.ts";
import type { Schemas } from "../schemas/convert.ts";
import { defined, type Json, memoize, unlessEmpty } from "../values.ts";
import { type Body, readBody } from "./body.ts";
import { carriesCredential } from "./credentials.ts";
import {
  declaredParameters,
  followOrWarn,
  type Input,
  isArgument,
  readParameter,
  serializationOf,
} from "./parameters.ts";
import { createWholeObjectTest, isMergePatch, relaxForPatch } from "./patch.ts";
import { readPath } from "./path.ts";
import { type Placeholder, readPathValue } from "./placeholders.ts";

// Each field lists all the required ones. Past this many entries the check is left to the server.
const MAX_DEPENDENCIES = 10_000;

const ANY_JSON = { content: { "application/json": {} } };

/** `credentials` are the arguments that only repeat what `auth` sends. */
type Request = Pick<Tool, "input" | "defaults"> &
  Pick<HttpBinding, "path" | "parameters" | "body"> & { credentials: string[] };

type ParameterInput = Input & { wire: Omit<HttpParameter, "argument">; fallback?: unknown };

/**
 * Returns a function that reads an operation's arguments as one flat object, with the place of each in the request.
 * `filled` holds the slots that credentials and fixed headers already take.
 */
export function createRequestReader(api: ApiDocument, operations: Operation[], schemas: Schemas) {
  const readOnce = memoize((spec: Json) => readParameter(spec, api, schemas));
  const isWholeObject = createWholeObjectTest(operations, api, schemas);

  const toInput = (parameter: Parameter & Pick<HttpParameter, "in">, method: string, placeholder?: Placeholder) => {
    const { name, in: place, spec, required } = parameter;
    const { schema, media_type } = readOnce(spec);
    const wire = { name, in: place, ...(media_type ? { media_type } : serializationOf(spec, place)) };
    const input: ParameterInput = { name, in: place, required, schema, wire };
    if (place !== "path") return required ? { ...input, ...withDefault(name, schema, method) } : input;
    const inPath = readPathValue(placeholder ?? { name }, spec, schema);
    return { ...input, schema: inPath.schema, wire: { ...wire, ...inPath.wire } };
  };

  return (operation: Operation, filled: Set<string>, auth: Auth[], warn: Warn): Request => {
    const { method, own } = operation;
    const declared = declaredParameters(operation, api, warn);
    const { path, parameters: placed, placeholders } = readPath(operation, declared, warn);
    const request = followOrWarn(own.requestBody ?? upgradeBody(declared, operation, api, warn), api, warn) ?? ANY_JSON;
    const body = readBody(request, api, schemas, method === "PATCH" ? isWholeObject : undefined);
    const parameters: ParameterInput[] = [
      ...placed
        .filter((parameter) => isArgument(parameter, filled))
        .map((parameter) => toInput(parameter, method, placeholders.get(parameter.name))),
      ...patchFormatInput(body),
    ];

    const inputs: Input[] = [...parameters, ...(body?.inputs ?? [])];
    const names = nameArguments(inputs);
    const credentials = names.filter((_, index) => carriesCredential(inputs[index] as Input, auth));
    const fields = new Map(body?.inputs.map(({ name }, index) => [name, names[parameters.length + index] ?? name]));
    const input: InputSchema = {
      ...body?.subtypes,
      type: "object",
      properties: Object.fromEntries(inputs.map(({ schema }, index) => [names[index], schema])),
      required: names.filter((name, index) => inputs[index]?.required && !credentials.includes(name)),
      dependentRequired: dependencies(body?.together ?? [], fields),
      additionalProperties: body?.others ?? false,
    };
    input.$defs = unlessEmpty(schemas.definitionsFor(input));
    if (body?.isPartial) {
      const allowsNull = !body.isWhole && isMergePatch(body.wire.media_type);
      Object.assign(input, relaxForPatch(input, [...fields.values()], allowsNull));
    }
    for (const reason of schemas.takeBroken()) warn(`${reason}, so any value passes there`);

    const defaults = parameters.flatMap(({ fallback }, index) =>
      fallback === undefined ? [] : [[names[index], fallback]],
    );
    return {
      input: defined(input),
      defaults: unlessEmpty(Object.fromEntries(defaults)),
      credentials,
      path,
      parameters: parameters.map(({ name, wire }, index) => ({ argument: names[index] ?? name, ...wire })),
      body: body && bodyBinding(body, fields),
    };
  };
}

/**
 * A required parameter that has a default is optional for a caller. Authors also write samples as defaults, so one is
 * sent only where it can do no harm: in a read, or as the version of the API.
 */
function withDefault(name: string, schema: JsonSchema, method: string): Partial<ParameterInput> {
  const isSent = effectOf(method) === "read" || /api[-_]?version$/i.test(name);
  const only = schema.enum?.length === 1 ? schema.enum[0] : schema.const;
  const fallback = schema.default ?? (isSent ? only : undefined);
  return fallback === undefined ? {} : { required: false, ...(isSent && { fallback }) };
}

/** The argument that picks a patch's format, if the API takes an object in more than one. */
function patchFormatInput(body: Body | undefined): ParameterInput[] {
  const { media_type, alternatives = [] } = body?.wire ?? {};
  if (alternatives.every(isJsonPatch)) return [];
  const schema = {
    type: "string",
    enum: [media_type, ...alternatives],
    description: "By default, the first that fits",
  };
  return [
    { name: "content_type", in: "header", required: false, schema, wire: { name: "Content-Type", in: "header" } },
  ];
}

function dependencies(together: string[], fields: Map<string, string>) {
  if (together.length === 0 || together.length * fields.size > MAX_DEPENDENCIES) return undefined;
  const needed = together.map((name) => fields.get(name) ?? name);
  const entries = [...fields.values()].map((given) => [given, needed.filter((other) => other !== given)] as const);
  return unlessEmpty(Object.fromEntries(entries.filter(([, others]) => others.length > 0)));
}

function bodyBinding({ wire, isWhole }: Body, fields: Map<string, string>): HttpBinding["body"] {
  if (isWhole) return { ...wire, argument: fields.get("body") };
  const renamed = [...fields]
    .filter(([name, argument]) => name !== argument)
    .map(([name, argument]) => [argument, name]);
  return defined({ ...wire, renamed: unlessEmpty(Object.fromEntries(renamed)) });
}
