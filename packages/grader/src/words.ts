/** A set from words separated by white space. */
export const wordSet = (text: string): ReadonlySet<string> => new Set(text.trim().split(/\s+/));

/** The lower-case words of prose or of an identifier. In a script without spaces, each character counts as one. */
export function splitWords(text: string): string[] {
  const spaced = text
    .replace(/(\p{Ll})(\p{Lu})/gu, "$1 $2")
    .replace(/[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}]/gu, " $& ");
  return spaced.toLowerCase().match(/[\p{L}\p{M}\p{N}]+/gu) ?? [];
}

/** A name without its style, so that `user_id` and `userId` are the same. */
export const normalize = (name: string) => name.toLowerCase().replace(/[^\p{L}\p{N}]/gu, "");

/** A tool's name without its namespace. */
export const localName = ({ name }: { name: string }) => name.slice(name.indexOf("_") + 1);

/** The first few of `names`, and how many more there are. */
export function listSome(names: readonly string[], most = 5): string {
  const more = names.length > most ? ` and ${names.length - most} more` : "";
  return names.slice(0, most).join(", ") + more;
}
