import type { Profile } from "../entries/entry.ts";
import { termsOf } from "../language/terms.ts";
import type { Request } from "./request.ts";

/** The factors that reduce the score of a tool of the wrong kind. */
const PENALTY = { otherEffect: 0.55, otherWrite: 0.7, unaskedFor: 0.65, otherNumber: 0.87, deprecated: 0.7 };
/**
 * The bonuses for a request that mentions every term of a tool's route, description or namespace, and for one that has
 * two of the tool's terms side by side.
 */
const BONUS = { route: 0.8, title: 0.6, namespace: 0.5, phrase: 0.15 };
const COST_OF_ROUTE_TERM = 0.05;

/** Gives the factor by which a tool's evidence is multiplied, for how well its kind fits the request. */
export function fitTo(request: Request): (namespace: string, profile: Profile) => number {
  const said = new Map<string, number>();
  for (const { variants, weight } of request.words) {
    for (const [term, confidence] of variants)
      said.set(term, Math.max(said.get(term) ?? 0, Math.min(1, confidence * weight)));
  }
  const covered = (terms: string[]) =>
    terms.reduce((sum, term) => sum + (said.get(term) ?? 0), 0) / (terms.length || 1);

  const isNamed = (term: string) => request.words.some(({ variants }) => variants.get(term) === 1);

  return (namespace, profile) => {
    const apiTerms = termsOf(namespace);
    const api = 1 + (BONUS.namespace * apiTerms.filter(isNamed).length) / (apiTerms.length || 1);
    const phrase = sharesPhrase(request, profile.title) || sharesPhrase(request, profile.route) ? 1 + BONUS.phrase : 1;
    // Prefer the basic operation, which has no extra words, over the many longer ones that contain its words.
    const plainness =
      (1 + BONUS.route * covered(profile.route) + BONUS.title * covered(profile.title)) /
      (1 + COST_OF_ROUTE_TERM * profile.route.length);
    const deprecation = profile.isDeprecated ? PENALTY.deprecated : 1;
    return api * phrase * plainness * actionFit(request, profile) * numberFit(request, profile) * deprecation;
  };
}

function sharesPhrase({ words }: Request, terms: string[]): boolean {
  return words.some(({ variants }, at) =>
    terms.some((term, index) => variants.has(term) && words[at + 1]?.variants.has(terms[index + 1] ?? "")),
  );
}

function actionFit({ actions: bySentence }: Request, { actions }: Profile): number {
  const asked = bySentence.flat();
  if (actions.length === 0 || asked.some((action) => actions.includes(action))) return 1;
  if (bySentence.some((each) => each.length === 0)) {
    // Reads and deletes are named by few verbs, so an unknown verb usually means another action.
    const isUnaskedFor = bySentence.length === 1 && (actions.includes("read") || actions.includes("delete"));
    return isUnaskedFor ? PENALTY.unaskedFor : 1;
  }
  return asked.some((action) => action !== "read") && !actions.includes("read")
    ? PENALTY.otherWrite
    : PENALTY.otherEffect;
}

/** "The orders" is a list, and "the order" is not. */
function numberFit({ words }: Request, { actions, subject, isList }: Profile): number {
  const word = actions.includes("read") && words.find(({ variants }) => variants.has(subject.at(-1) ?? ""));
  return word && /[^su]s$/.test(word.text) !== isList ? PENALTY.otherNumber : 1;
}
