import { type HttpBinding, type InputSchema, nameArguments } from "@toolrail/schema-core";
import type { Operation } from "../document/operations.ts";
import type { Api } from "../document/references.ts";
import { upgradeBody, type Warn } from "../document/swagger.ts";
import type { Schemas } from "../schemas/convert.ts";
import { defined, unlessEmpty } from "../values.ts";
import { type Body, readBody } from "./body.ts";
import { declaredParameters, type Input, readParameters } from "./parameters.ts";
import { readPath } from "./path.ts";

type Request = { input: InputSchema } & Pick<HttpBinding, "path" | "parameters" | "body">;
type Context = { api: Api; schemas: Schemas; warn: Warn; filled: Set<string> };

/** An operation's arguments as one flat object, and where each of them travels. */
export function readRequest(operation: Operation, { api, schemas, warn, filled }: Context): Request {
  const declared = declaredParameters(operation, api, warn);
  const { path, parameters: placed } = readPath(operation.key, declared);
  const parameters = readParameters(placed, filled, api, schemas);
  const body = readBody(operation.own.requestBody ?? upgradeBody(declared, operation, api, warn), api, schemas);

  const unnamed: Input[] = [...parameters, ...(body?.inputs ?? [])];
  const names = nameArguments(unnamed);
  const inputs = unnamed.map((input, index) => ({ ...input, argument: names[index] ?? input.name }));
  const fields = new Map(inputs.slice(parameters.length).map(({ name, argument }) => [name, argument]));

  const input: InputSchema = defined({
    type: "object",
    properties: Object.fromEntries(inputs.map(({ argument, schema }) => [argument, schema])),
    required: inputs.filter(({ required }) => required).map(({ argument }) => argument),
    dependentRequired: dependencies(body?.together ?? [], fields),
    additionalProperties: body?.others ?? false,
  });
  return {
    input: defined({ ...input, $defs: unlessEmpty(schemas.definitionsFor(input)) }),
    path,
    parameters: parameters.map(({ wire }, index) => ({ argument: names[index] ?? wire.name, ...wire })),
    body: body && bodyBinding(body, fields),
  };
}

function dependencies(together: string[], fields: Map<string, string>) {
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
