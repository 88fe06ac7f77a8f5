import { type JsonSchema, type SchemaView, viewSchema } from "@toolrail/error-shape";
import type { Tool } from "@toolrail/schema-core";

const MAX_NESTED_FIELDS = 100;

/** Many APIs wrap a call's arguments in one object named `input`. Search looks at that object's fields in its place. */
export function withInputUnwrapped(tool: Tool): Tool {
  const { input: wrapper, ...others } = tool.input.properties;
  const inner =
    wrapper &&
    viewSchema(tool.input)
      .child("input")
      .schemas.find(({ properties }) => properties);
  if (!inner) return tool;
  const required = (tool.input.required ?? []).flatMap((name) => (name === "input" ? (inner.required ?? []) : name));
  return { ...tool, input: { ...tool.input, properties: { ...inner.properties, ...others }, required } };
}

/** The fields of the arguments that are objects, or lists of objects, one level down. */
export function nestedFields({ input }: Tool): [name: string, schema: JsonSchema][] {
  const root = viewSchema(input);
  const fieldsIn = (view: SchemaView) => view.schemas.flatMap(({ properties = {} }) => Object.entries(properties));
  return Object.keys(input.properties)
    .map((name) => root.child(name))
    .flatMap((argument) => fieldsIn(argument.types.includes("array") ? argument.child(0) : argument))
    .slice(0, MAX_NESTED_FIELDS);
}
