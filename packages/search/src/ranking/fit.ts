import type { Profile } from "../entries/entry.ts";
import type { Request } from "./request.ts";

/** What is left of a score when a tool is of the wrong kind. */
const LEFT = { otherEffect: 0.55, otherWrite: 0.7, unaskedFor: 0.75, otherNumber: 0.87, deprecated: 0.7 };
/** What a tool gains when the request accounts for all of its route, and all of its one line. */
const COVERED = { route: 0.8, title: 0.6 };
const COST_OF_ROUTE_TERM = 0.05;

/** Gives the factor by which a tool's evidence is multiplied, for how well its kind fits the request. */
export function fitTo(request: Request): (profile: Profile) => number {
  const said = new Map<string, number>();
  for (const { readings, weight } of request.words) {
    for (const [term, sure] of readings) said.set(term, Math.max(said.get(term) ?? 0, Math.min(1, sure * weight)));
  }
  const covered = (terms: string[]) =>
    terms.reduce((sum, term) => sum + (said.get(term) ?? 0), 0) / (terms.length || 1);

  return (profile) => {
    // The plain operation has no words that were not asked for, unlike the fifty longer ones that share its own.
    const plainness =
      (1 + COVERED.route * covered(profile.route) + COVERED.title * covered(profile.title)) /
      (1 + COST_OF_ROUTE_TERM * profile.route.length);
    const standing = profile.isDeprecated ? LEFT.deprecated : 1;
    return plainness * actionFit(request, profile) * numberFit(request, profile) * standing;
  };
}

function actionFit({ actions: bySentence }: Request, { actions }: Profile): number {
  const asked = bySentence.flat();
  if (actions.length === 0 || asked.some((action) => actions.includes(action))) return 1;
  if (bySentence.some((each) => each.length === 0)) {
    // Reading and deleting have few verbs, so an unknown one is most often something else.
    const isUnaskedFor = bySentence.length === 1 && (actions.includes("read") || actions.includes("delete"));
    return isUnaskedFor ? LEFT.unaskedFor : 1;
  }
  return asked.some((action) => action !== "read") && !actions.includes("read") ? LEFT.otherWrite : LEFT.otherEffect;
}

/** "The orders" is a list, and "the order" is not. */
function numberFit({ words }: Request, { actions, subject, isList }: Profile): number {
  const word = actions.includes("read") && words.find(({ readings }) => readings.has(subject.at(-1) ?? ""));
  return word && /[^su]s$/.test(word.text) !== isList ? LEFT.otherNumber : 1;
}
