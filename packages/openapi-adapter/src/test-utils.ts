import type { HttpTool, Loaded, Service } from "@toolrail/schema-core";
import { loadOpenApi } from "./index.ts";

type Json = Record<string, unknown>;

/** A 3.0 document with one server, unless `parts` says otherwise. */
export const documentOf = (parts: Json): Json => ({
  ...(!parts.swagger && { openapi: "3.0.3", servers: [{ url: "https://api.test" }] }),
  info: { title: "Pets", version: "1" },
  ...parts,
});

export function load(parts: Json, service?: Partial<Service>): Promise<Loaded> {
  const document = { file: "/catalog/pets.json", value: documentOf(parts), lineOf: async () => undefined };
  return loadOpenApi(document, service && { namespace: "pets", ...service });
}

/** The tool of one operation, which is `POST /pets`. Throws if it does not import. */
export async function toolOf(operation: Json, parts: Json = {}, service?: Partial<Service>): Promise<HttpTool> {
  const { tools, problems } = await load({ paths: { "/pets": { post: operation } }, ...parts }, service);
  if (!tools[0]) throw new Error(JSON.stringify(problems));
  return tools[0] as HttpTool;
}

export const ref = (name: string) => ({ $ref: `#/components/schemas/${name}` });

export const json = (schema: unknown) => ({ content: { "application/json": { schema } } });

/** The tool of an operation that takes `schema` as its JSON body. */
export const toolTaking = (schema: unknown, schemas: Json = {}) =>
  toolOf({ requestBody: json(schema) }, { components: { schemas } });

export const messagesOf = ({ problems }: Pick<Loaded, "problems">) => problems.map(({ message }) => message);
