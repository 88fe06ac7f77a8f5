import { isTypo } from "./typo.ts";

const MAX_LENGTH = 128;

/**
 * The one candidate that `typed` clearly stands for: the same in another letter case or with other separators, or with one
 * typing mistake. A word that is merely close, as `inactive` is to `active`, often means the opposite, so it never matches.
 */
export function nearest(typed: string, candidates: Iterable<string>): string | undefined {
  if (typed.length > MAX_LENGTH) return undefined;
  const text = splitWords(typed).join("");
  const same: string[] = [];
  const close: string[] = [];
  for (const candidate of new Set(candidates)) {
    if (candidate === typed) return candidate;
    const words = splitWords(candidate);
    if (words.join("") !== text) {
      if (hasOneTypo(text, words)) close.push(candidate);
    } else if (!isUnit(typed) && !isUnit(candidate)) same.push(candidate);
  }
  const found = same.length > 0 ? same : close;
  return found.length === 1 ? found[0] : undefined;
}

/** A name's words in lower case. Digits and signs count as words, because they matter in `-created` and `1-2`. */
export function splitWords(name: string): string[] {
  return (
    name
      .trim()
      .replace(/(?<=\p{Ll})(?=\p{Lu})|(?<=\p{L})[\s_-]+(?=[\p{L}\d])|(?<=\d)[\s_-]+(?=\p{L})/gu, "\0")
      .toLowerCase()
      .match(/\p{L}+|[^\p{L}\0]+/gu) ?? []
  );
}

/** In `1m` and `1M`, or `Mb` and `MB`, the letter case is the meaning. */
const isUnit = (text: string) => /^\d*[mM]$|^\d*([kKmMgGtT]b|m[A-Z])(ps|\/s)?$/.test(text);

/** Whether `text` is these words run together, with a typing mistake in just one of them. */
function hasOneTypo(text: string, words: string[]): boolean {
  const whole = words.join("");
  if (Math.abs(whole.length - text.length) > 1) return false;
  let start = 0;
  return words.some((word) => {
    const [before, after] = [whole.slice(0, start), whole.slice(start + word.length)];
    start += word.length;
    if (!text.startsWith(before) || !text.endsWith(after)) return false;
    return isTypo(text.slice(before.length, text.length - after.length), word, words.length === 1);
  });
}
