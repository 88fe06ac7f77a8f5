// What a catalog holds beside tools: namespaces, documents, prompts and grades.
export type { Among, Catalog, Match, Namespace, SearchOptions, Similarity } from "../catalog.ts";
export {
  type Finding,
  type Grade,
  isBelow,
  type Judgement,
  LETTERS,
  type Letter,
  type PretestCall,
  type Staleness,
  stalenessOf,
  toOutline,
  toolHash,
} from "../grade.ts";
export { type Library, type Passage, PROMPT_SLOT, type Prompt } from "../library.ts";
export { CALLER_TOKENS, isCallerToken, LOOP_CALLER, MAX_NAME_LENGTH, nameArguments, toNamespace } from "../names.ts";
export { matchesWildcard } from "../wildcard.ts";
