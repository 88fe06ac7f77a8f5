import { stemOf } from "./terms.ts";

const LETTERS = [..."abcdefghijklmnopqrstuvwxyz"];

/** Returns the stems of all words within one typo of `word`. The first letter is kept, since it is rarely wrong. */
export function spellingVariants(word: string): string[] {
  if (!/^[a-z]{5,20}$/.test(word)) return [];
  const words = Array.from({ length: word.length }, (_, index) => {
    const [head, tail] = [word.slice(0, index + 1), word.slice(index + 1)];
    return [
      head + tail.slice(1),
      head + tail.charAt(1) + tail.charAt(0) + tail.slice(2),
      ...LETTERS.flatMap((letter) => [head + letter + tail, head + letter + tail.slice(1)]),
    ];
  });
  return [...new Set(words.flat().map(stemOf))];
}
