export { entriesOf, type Profile } from "./entries/entry.ts";
export { termsOf } from "./language/terms.ts";
export { compareNames, type MemoryCatalog, memoryCatalog, type ToolGroup } from "./memory-catalog.ts";
export { countOf, type Postings, postingsBuilder, strengthIn, toPostings } from "./postings.ts";
export { searchTools } from "./ranking/search.ts";
export { type Embedder, similarityTo, textToEmbed } from "./similarity.ts";
export { joinStores, type SearchStore } from "./store.ts";
export { listSubjects, subjectFilter } from "./subjects.ts";
