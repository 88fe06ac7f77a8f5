import { keepingValues } from "@toolrail/schema-core/files";
import { type Document, visit } from "yaml";

/** The text of a schema file, which the catalog reads back as it stands. */
export function yamlText(yaml: Document): string {
  visit(yaml, keepingValues);
  return yaml.toString({ lineWidth: 0, doubleQuotedAsJSON: true });
}
