// Imports each document that it is sent, in a process of its own so that a hang or a crash can be counted.
import { isPlaceholder } from "@toolrail/error-shape";
import { openApiSource } from "@toolrail/openapi-adapter";
import { exampleFor, type Tool } from "@toolrail/schema-core";
import { findIssues } from "@toolrail/schema-core/calls";

export type Imported = {
  /** Why the whole document was refused, if it was. */
  refused?: string;
  tools: number;
  disabled: number;
  /** The cause of each operation that was skipped. */
  skipped: string[];
  invalidExamples: string[];
  milliseconds: number;
};

function faultOfExample(tool: Tool): string[] {
  try {
    const issues = findIssues(tool.input, exampleFor(tool), isPlaceholder);
    return issues.slice(0, 1).map(({ path, message }) => `${tool.name}: ${path.join(".")} ${message}`);
  } catch (error) {
    return [`${tool.name}: ${(error as Error).message}`];
  }
}

async function importDocument(file: string): Promise<Imported> {
  const start = performance.now();
  const { namespace, tools, problems } = await openApiSource.load(file);
  const milliseconds = performance.now() - start;
  const errors = problems.filter(({ severity }) => severity === "error").map(({ message }) => message);
  return {
    ...(namespace === undefined && { refused: errors.join("; ") }),
    tools: tools.length,
    disabled: tools.filter(({ disabled }) => disabled).length,
    skipped: namespace === undefined ? [] : errors,
    invalidExamples: tools.flatMap(faultOfExample),
    milliseconds,
  };
}

process.on("message", async (file: string) => process.send?.(await importDocument(file)));
