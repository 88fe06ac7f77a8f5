/** Deeper arguments are refused by their check. */
const MAX_DEPTH = 100;

/** Whether there is a `$file` or a `$base64` anywhere in a value. */
export function holdsFile(value: unknown, depth = MAX_DEPTH): boolean {
  if (typeof value !== "object" || value === null || depth === 0) return false;
  return "$file" in value || "$base64" in value || Object.values(value).some((child) => holdsFile(child, depth - 1));
}
