import { isRecord } from "@toolrail/error-shape";

const paged = { type: "object", properties: { cursor: { type: "string", description: "An earlier nextCursor" } } };

/** The tools through which a server's resources are read. `request` is the method that each sends. */
export const resourceTools = [
  {
    name: "list_resources",
    request: "resources/list",
    description: "List the resources, such as files and documents, that this server offers",
    inputSchema: paged,
  },
  {
    name: "list_resource_templates",
    request: "resources/templates/list",
    description: "List the URI templates of this server's resources",
    inputSchema: paged,
  },
  {
    name: "read_resource",
    request: "resources/read",
    description: "Read a resource, such as a file or a document, by its URI",
    inputSchema: { type: "object", properties: { uri: { type: "string" } }, required: ["uri"] },
  },
];

/** Gives the reply to a request about resources the form of a tool's result. */
export function toToolResult({ contents, resources, resourceTemplates, nextCursor }: Record<string, unknown>) {
  if (!Array.isArray(contents)) {
    const listed = Object.entries({ resources, resourceTemplates, nextCursor }).filter(([, value]) => value);
    return { structuredContent: Object.fromEntries(listed) };
  }
  const parts = contents.filter(isRecord);
  const texts = parts.filter(({ text }) => typeof text === "string");
  const blobs = parts.filter((part) => !texts.includes(part)).map((resource) => ({ type: "resource", resource }));
  // Several texts keep their URIs, which tell them apart.
  if (texts.length > 1) return { structuredContent: texts, content: blobs };
  return { content: [...texts.map(({ text }) => ({ type: "text", text })), ...blobs] };
}
