import type { HttpBinding, InputSchema } from "@toolrail/schema-core";
import { nameArguments } from "@toolrail/schema-core/catalog";
import type { HttpParameter } from "@toolrail/schema-core/http";
import type { Operation } from "../document/operations.ts";
import type { ApiDocument } from "../document/references.ts";
import { upgradeBody, type Warn } from "../document/swagger.ts";
import type { Schemas } from "../schemas/convert.ts";
import { defined, type Json, memoize, unlessEmpty } from "../values.ts";
import { type Body, readBody } from "./body.ts";
import { declaredParameters, type Input, isArgument, readParameter, serializationOf } from "./parameters.ts";
import { readPath } from "./path.ts";

// Each field lists all the required ones. Past this many entries the check is left to the server.
const MAX_DEPENDENCIES = 10_000;

type Request = { input: InputSchema } & Pick<HttpBinding, "path" | "parameters" | "body">;

/**
 * Returns a function that reads an operation's arguments as one flat object, with the place of each in the request.
 * `filled` holds the slots that credentials and fixed headers already take.
 */
export function createRequestReader(api: ApiDocument, schemas: Schemas) {
  const readOnce = memoize((spec: Json) => readParameter(spec, api, schemas));

  return (operation: Operation, filled: Set<string>, warn: Warn): Request => {
    const declared = declaredParameters(operation, api, warn);
    const { path, parameters: placed } = readPath(operation.key, declared);
    const parameters = placed.filter((parameter) => isArgument(parameter, filled));
    const body = readBody(operation.own.requestBody ?? upgradeBody(declared, operation, api, warn), api, schemas);

    const inputs: Input[] = [
      ...parameters.map(({ name, in: place, required, spec }) => ({
        name,
        in: place,
        required,
        schema: readOnce(spec).schema,
      })),
      ...(body?.inputs ?? []),
    ];
    const names = nameArguments(inputs);
    const fields = new Map(body?.inputs.map(({ name }, index) => [name, names[parameters.length + index] ?? name]));
    const input: InputSchema = {
      type: "object",
      properties: Object.fromEntries(inputs.map(({ schema }, index) => [names[index], schema])),
      required: names.filter((_, index) => inputs[index]?.required),
      dependentRequired: dependencies(body?.together ?? [], fields),
      additionalProperties: body?.others ?? false,
    };
    input.$defs = unlessEmpty(schemas.definitionsFor(input));

    const wires = parameters.map(({ name, in: place, spec }, index): HttpParameter => {
      const { media_type } = readOnce(spec);
      return {
        argument: names[index] ?? name,
        name,
        in: place,
        ...(media_type ? { media_type } : serializationOf(spec, place)),
      };
    });
    return { input: defined(input), path, parameters: wires, body: body && bodyBinding(body, fields) };
  };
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
