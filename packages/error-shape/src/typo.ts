const VOWEL = /[aeiou]/;
const KEYBOARD_ROWS = "qwertyuiop asdfghjkl zxcvbnm";

/** Words that the rules below would take for typing mistakes of each other. */
const DISTINCT_WORDS = [
  "angel angle, board broad, bot boot, casual causal, complaint compliant, county country",
  "course curse, crate create, dairy diary, debit debt, delete deplete, deprecate depreciate, desert dessert, fed feed",
  "field filed filled, form forum from, get gte, http https, inset insert, loose lose, marital martial, min mine, new news",
  "not note, of off, patent patient, phase phrase, plan plane, planed planned, preset present, quiet quite, read readd",
  "reset resent, retired retried, scraped scrapped, sever server, signed singed, sold solid, stared starred started",
  "stat state, staring starring starting stating, string strong, strip stripe, tired tried, trail trial, unite untie",
  "united untied, unset unsent, unread unreal, abduction adduction, complement compliment",
  "demote denote, manager manger, replay reply",
].flatMap((line) => line.split(", ").map((group) => group.split(" ")));

/**
 * Whether `typed` is `word` with one typing mistake, both in lower case. Another first or last letter is not one, since
 * that is how words differ (`sync` and `async`, `send` and `sent`), and neither are most changes to a short word.
 */
export function isTypo(typed: string, word: string, isWholeName: boolean): boolean {
  if (typed === word || !/^\p{L}+$/u.test(typed) || !/^\p{L}{3,}$/u.test(word)) return false;
  // Codes for countries and currencies are each other's anagrams.
  if (isWholeName && word.length === 3 && typed.length === 3) return false;
  let at = 0;
  while (typed[at] === word[at]) at++;
  const isMistake = typed.length === word.length ? isMistyped(typed, word, at) : isMiscounted(typed, word, at);
  return isMistake && !DISTINCT_WORDS.some((group) => group.includes(typed) && group.includes(word));
}

/** Two letters swapped or, inside a long word, a neighbouring key or another vowel. */
function isMistyped(typed: string, word: string, at: number): boolean {
  const [given, wanted] = [typed.charAt(at), word.charAt(at)];
  if (typed.slice(at + 1) !== word.slice(at + 1))
    return typed.slice(at) === word.charAt(at + 1) + wanted + word.slice(at + 2);
  if (at === 0 || at === word.length - 1) return false;
  const isNeighbour = KEYBOARD_ROWS.includes(given + wanted) || KEYBOARD_ROWS.includes(wanted + given);
  return isNeighbour ? word.length >= 6 : word.length >= 7 && VOWEL.test(given) && VOWEL.test(wanted);
}

/** One letter too many or too few: a doubled one, a plural's `s`, a vowel, or any inside a very long word. */
function isMiscounted(typed: string, word: string, at: number): boolean {
  const [short, long] = typed.length < word.length ? [typed, word] : [word, typed];
  if (at === 0 || short.slice(at) !== long.slice(at + 1)) return false;
  const [previous, letter, next] = [long.charAt(at - 1), long.charAt(at), long.charAt(at + 1)];
  if (letter === previous) return true;
  const isLostVowel = long === word && word.length >= 4 && !VOWEL.test(previous) && !VOWEL.test(next);
  if (next === "") return (letter === "s" && short.length >= 3) || (letter === "e" && isLostVowel);
  if (VOWEL.test(letter)) return long.length >= 6 || isLostVowel;
  // A consonant more often makes another word, as in `unlock` and `unblock`, unless it is silent.
  return (letter === "c" && next === "k") || long.replace(/^un/, "").length >= 9;
}
