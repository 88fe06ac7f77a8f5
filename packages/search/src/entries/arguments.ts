import { viewSchema } from "@toolrail/error-shape";
import type { Tool } from "@toolrail/schema-core";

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
