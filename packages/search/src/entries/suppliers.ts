import { termsOf, wordsOf } from "../language/terms.ts";
import { listsIn, type Operation, segmentsOf } from "./operation.ts";

const MAX_SUPPLIERS = 2;
/** Keeps the work linear in the number of tools, however many of them list the same thing. */
const MAX_CONSIDERED = 100;
const KEY_TERMS = new Set(["id", "uuid", "guid", "gid", "sid", "key", "number", "index", "slug", "name"]);
const SEARCH_TERMS = new Set(["search", "find", "lookup"]);

/** A required argument, and the tools whose replies hold values for it, best first. */
export type Need = {
  argument: string;
  suppliers: string[];
  /** Whether it is an id, which a user, unlike with a name, usually has to look up. */
  isId: boolean;
};

/** A tool that lists things. `keys` are the identifiers that it needs itself. */
type Lister = { operation: Operation; route: string[]; keys: string[]; isSearch: boolean };

/** Gives the needs of any one of a namespace's operations. */
export function findSuppliers(operations: Operation[]): (consumer: Operation) => Need[] {
  const listers = operations.filter(({ isList, tool }) => isList && !tool.deprecated).map(toLister);
  const byThing = new Map<string, Lister[]>();
  for (const lister of listers.sort((a, b) => a.route.length - b.route.length)) {
    for (const thing of thingsListedBy(lister)) {
      const known = byThing.get(thing) ?? [];
      if (known.length < MAX_CONSIDERED) byThing.set(thing, [...known, lister]);
    }
  }
  // A one-word name is ignored, because it could appear in a description by chance.
  const byId = new Map(operations.flatMap(({ id, tool }) => (wordsOf(id).length > 1 ? [[id, tool.name]] : [])));

  return (consumer) =>
    (consumer.tool.input.required ?? []).flatMap((argument) => {
      const mentioned = toolsMentioned(consumer, argument, byId);
      if (mentioned.length > 0) return [{ argument, suppliers: mentioned, isId: true }];
      const candidates = thingsNamedBy(argument, consumer).flatMap((thing) => byThing.get(thing) ?? []);
      const suppliers = nearestTo(consumer, argument, [...new Set(candidates)]);
      return suppliers.length > 0 ? [{ argument, suppliers, isId: isId(argument) }] : [];
    });
}

const isId = (argument: string) => /^(uu|gu|g|s)?ids?$/.test(wordsOf(argument).at(-1) ?? "");
/** Leaves the terms that say what is listed: `allBeds` and `searchBeds` both list beds. */
const thingTerms = (terms: string[]) => terms.filter((term) => term !== "all" && !SEARCH_TERMS.has(term));

/** The tools that an argument's own description names, as in "the code from list_stations". */
function toolsMentioned({ tool }: Operation, argument: string, byId: Map<string, string>): string[] {
  const words = tool.input.properties[argument]?.description?.match(/[\w-]+/g) ?? [];
  const names = new Set(words.flatMap((word) => byId.get(word) ?? []));
  return [...names].filter((name) => name !== tool.name).slice(0, MAX_SUPPLIERS);
}

function toLister(operation: Operation): Lister {
  const { tool, id, path, route } = operation;
  return {
    operation,
    route: thingTerms(route),
    keys: (tool.input.required ?? []).filter((name) => path.includes(`{${name}}`) || isId(name)),
    isSearch: termsOf(`${id} ${path}`).some((term) => SEARCH_TERMS.has(term)),
  };
}

/** Its subject, and what its reply calls its list. A reply with many lists is an object that merely has some. */
function thingsListedBy({ operation, route }: Lister): Set<string> {
  const subject = thingTerms(operation.subject);
  const lists = listsIn(operation.tool);
  const things = [subject.length > 0 ? subject : route.slice(-1), ...(lists.length === 1 ? lists.map(termsOf) : [])];
  return new Set(things.map((terms) => terms.join(" ")).filter(Boolean));
}

/** What an argument may identify: what its name says without `id`, or else the collection before it in the path. */
function thingsNamedBy(argument: string, { path, subject }: Operation): string[] {
  const terms = termsOf(argument);
  const named = terms.filter((term) => !KEY_TERMS.has(term)).join(" ");
  const [before = "", after] = path.split(`{${argument}}`);
  if (after === undefined) {
    if (terms.includes("name")) return [];
    return [named || (isId(argument) ? subject.join(" ") : "")];
  }
  // In `/repos/{owner}/{repo}` it is the last of a run that names one of the collection.
  return after.startsWith("/{") ? [named] : [named, segmentsOf(before).at(-1)?.join(" ") ?? ""];
}

/** A supplier may need no identifier that its consumer's caller lacks. The nearest route is best, then a search. */
function nearestTo(consumer: Operation, argument: string, candidates: Lister[]): string[] {
  const later = consumer.path.split(`{${argument}}`)[1] ?? "";
  const isHeld = (key: string) =>
    key !== argument && !later.includes(`{${key}}`) && consumer.tool.input.required?.includes(key);
  const ranked = candidates
    .filter(({ operation, keys }) => operation !== consumer && keys.every(isHeld))
    .map(({ operation, route, keys, isSearch }) => {
      const extraTerms = route.filter((term) => !consumer.route.includes(term)).length;
      return { name: operation.tool.name, distance: extraTerms - keys.length, isSearch };
    })
    .sort((a, b) => a.distance - b.distance || Number(b.isSearch) - Number(a.isSearch));
  const nearest = ranked.filter(({ distance }) => distance === ranked[0]?.distance);
  return nearest.slice(0, MAX_SUPPLIERS).map(({ name }) => name);
}
