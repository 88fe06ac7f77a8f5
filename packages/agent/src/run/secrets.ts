import type { Gateway, SecretTracker } from "@toolrail/gateway";
import { namedToolUses, parseCalls } from "./calls.ts";
import type { Entry, Step } from "./types.ts";

/** Creates a tracker that knows the secrets in a run's steps so far. */
export async function trackSecrets(gateway: Gateway, steps: Entry[]): Promise<SecretTracker> {
  const secrets = gateway.secrets();
  for (const step of steps) await noteSecrets(secrets, step);
  return secrets;
}

/** Takes note of the secrets in a step's calls and result. */
export async function noteSecrets(secrets: SecretTracker, step: Step): Promise<void> {
  const calls = step.type === "turn" ? parseCalls(step) : step.type === "result" ? [step] : [];
  const uses = calls.flatMap(namedToolUses);
  await secrets.load(uses.map(({ tool }) => tool));
  secrets.note(uses);
  if (step.type !== "result") return;
  if (step.secrets) return secrets.add(step.secrets);
  // The call had none, or an older release did not list them.
  const [only] = step.name === "batch" ? [] : uses;
  if (step.result.ok) secrets.note(step.result.data, only && { tool: only.tool, side: "output" });
}

/** Masks a step's secrets for display. Only the model and the encrypted journal see them unmasked. */
export function maskStep(secrets: SecretTracker, step: Entry): Entry {
  const { mask } = secrets;
  switch (step.type) {
    case "turn":
      return { ...step, parts: mask(step.parts) };
    case "result": {
      const { secrets: _, ...shown } = step;
      return { ...shown, input: mask(step.input), result: mask(step.result) };
    }
    case "ended":
      return step.outcome === "answered"
        ? { ...step, answer: mask(step.answer) }
        : { ...step, error: mask(step.error) };
    default:
      return step;
  }
}
