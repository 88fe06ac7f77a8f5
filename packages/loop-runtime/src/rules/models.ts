/**
 * Whether two names may be the same model. Provider, case and date are ignored, and a family name matches its members.
 */
export function isSameModel(one: string, other: string): boolean {
  const [a, b] = [wordsOf(one), wordsOf(other)];
  return a.join() === b.join() || isAliasIn(a, b) || isAliasIn(b, a);
}

function wordsOf(model: string): string[] {
  const name = model.toLowerCase().replace(/^.*\/|\[.*\]$|-(latest|\d{8}|\d{4}-\d\d-\d\d)$/g, "");
  return name.split(/[^a-z0-9]+/).filter(Boolean);
}

/** Whether the first name is a one-word alias of the second, as `opus` is of `claude-opus-4-7`. */
const isAliasIn = ([only, ...rest]: string[], full: string[]) =>
  only !== undefined && rest.length === 0 && /^[a-z]+$/.test(only) && full.includes(only);
