import type { Tool } from "@toolrail/schema-core";
import type { Profile } from "./entries/entry.ts";
import { joinPostings, type Postings } from "./postings.ts";

/**
 * What ranking reads about the tools of a whole catalog, or of one namespace. A store is used for one search. Tools
 * have integer ids from 1 to `lastId`, and there may be gaps.
 */
export type SearchStore = {
  toolCount: number;
  lastId: number;
  postings(term: string): Postings;
  /** Returns those of `terms` that some tool has, in their given order. */
  knownTerms(terms: string[]): string[];
  findId(name: string): number | undefined;
  /** Returns "" for a tool that must not be found. */
  name(id: number): string;
  profile(id: number): Profile;
  tool(id: number): Tool;
};

/**
 * Joins two stores, so that one search ranks the tools of both. A tool in `second` hides one of the same name in
 * `first`. Pass the larger store first, because the postings of the second are rewritten.
 */
export function joinStores(first: SearchStore, second: SearchStore): SearchStore {
  const offset = first.lastId;
  const joined = new Map<string, Postings>();
  return {
    toolCount: first.toolCount + second.toolCount,
    lastId: offset + second.lastId,
    postings(term) {
      const postings = joined.get(term) ?? joinPostings(first.postings(term), second.postings(term), offset);
      joined.set(term, postings);
      return postings;
    },
    knownTerms(terms) {
      const known = new Set([...first.knownTerms(terms), ...second.knownTerms(terms)]);
      return terms.filter((term) => known.has(term));
    },
    findId(name) {
      const id = second.findId(name);
      return id === undefined ? first.findId(name) : offset + id;
    },
    name(id) {
      if (id > offset) return second.name(id - offset);
      const name = first.name(id);
      return second.findId(name) === undefined ? name : "";
    },
    profile: (id) => (id > offset ? second.profile(id - offset) : first.profile(id)),
    tool: (id) => (id > offset ? second.tool(id - offset) : first.tool(id)),
  };
}
