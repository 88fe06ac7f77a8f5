/** Whether `text` fits a pattern in which `*` stands for any characters. Letter case does not count. */
export function matchesWildcard(pattern: string, text: string): boolean {
  const subject = text.toLowerCase();
  const [first = "", ...rest] = pattern.toLowerCase().split("*");
  const last = rest.pop();
  if (last === undefined) return subject === first;
  let position = subject.startsWith(first) ? first.length : -1;
  for (const piece of rest) {
    const found = position < 0 ? -1 : subject.indexOf(piece, position);
    position = found < 0 ? -1 : found + piece.length;
  }
  return position >= 0 && subject.slice(position).endsWith(last);
}
