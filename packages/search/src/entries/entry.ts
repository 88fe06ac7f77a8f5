import type { Tool } from "@toolrail/schema-core";
import { isPlainVerb } from "../language/meanings.ts";
import { termsOf } from "../language/terms.ts";
import { withInputUnwrapped } from "./arguments.ts";
import { type Operation, readOperation, splitFirstSentence } from "./operation.ts";
import { strengthsOf } from "./strengths.ts";
import { findSuppliers, type Need } from "./suppliers.ts";

/** What ranking knows of a tool, beyond which terms it has. */
export type Profile = Pick<Operation, "actions" | "isList" | "subject" | "route"> & {
  /** The terms of its description's first sentence. */
  title: string[];
  isDeprecated: boolean;
  needs: Need[];
};

/** A tool, its profile, and the strength of each of its terms. */
export type Entry = { tool: Tool; profile: Profile; strengths: Map<string, number> };

/** Analyses the tools of one namespace for search. Entries are yielded one at a time to save memory. */
export function* entriesOf(tools: Tool[]): Generator<Entry> {
  const operations = tools.map(withInputUnwrapped).map(readOperation);
  const needsOf = findSuppliers(operations);
  for (const [at, operation] of operations.entries()) {
    const { tool, actions, isList, subject, route } = operation;
    const title = [...new Set(termsOf(splitFirstSentence(tool.description)[0]))].filter(
      (term) => !isPlainVerb(term) && term !== "all",
    );
    const isDeprecated = tool.deprecated === true;
    const profile = { actions, isList, subject, route, title, isDeprecated, needs: needsOf(operation) };
    yield { tool: tools[at] ?? tool, profile, strengths: strengthsOf(operation) };
  }
}
