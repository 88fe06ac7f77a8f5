import type { SecretTracker } from "@toolrail/gateway";
import { fingerprint } from "@toolrail/idempotency";

/** A name, and the string that is assigned to it. */
const NAMED_STRING = /\b(\w{1,64})["']?\s{0,9}[:=]\s{0,9}(["'`])([^"'`\n]{1,2000})\2/g;

/** A script's code, in the forms in which it may be stored. */
export type Source = { hash: string; masked(): string };

/** Finds the secrets that are written in the code. `masked` also hides those that the run has come across since. */
export function trackSource(code: string, secrets: SecretTracker): Source {
  for (const [, name = "", , value] of code.matchAll(NAMED_STRING)) secrets.note({ [name]: value });
  const masked = secrets.mask(code);
  // Beside the masked code, a plain hash would let someone check a guessed password.
  const hash = masked === code ? fingerprint(code) : secrets.cipher.digest(fingerprint(code));
  return { hash, masked: () => secrets.mask(masked) };
}
