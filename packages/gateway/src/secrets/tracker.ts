import { createMasker, MASK, type Tool } from "@toolrail/schema-core";
import type { Catalog } from "@toolrail/schema-core/catalog";
import type { Cipher } from "@toolrail/schema-core/secrets";
import { yieldIfBusy } from "@toolrail/workers";
import { findSecrets, type Payload, redact, type Search } from "./redact.ts";

/** With more secrets than this, only a whole value is masked, so that the time stays in proportion to the text. */
const MAX_SEARCHED = 200;

/** The secrets that one piece of work, such as a request or an agent's run, has come across. */
export type SecretTracker = {
  cipher: Cipher;
  /** Looks tools up, so that their schemas help to recognise secrets. */
  load(names: string[]): Promise<void>;
  /** Takes note of a value. It is searched for secrets lazily, so a call that stores nothing pays nothing. */
  note(value: unknown, payload?: Payload): void;
  /** Takes note of the arguments or the reply of a tool, without looking the tool up. */
  notePayload(tool: Tool, side: Payload["side"], value: unknown): void;
  /** Takes note of secrets that were found elsewhere. */
  add(secrets: Iterable<string>): void;
  /** Searches what has been noted, letting other callers go on between steps. Without this, it is searched in one step. */
  searchInTurns(caller: string): Promise<void>;
  /** The secrets in all that has been noted. */
  found(): string[];
  /** Whether any secret has been found or anything has been decrypted. Decrypted data may not look like a secret. */
  isHolding(): boolean;
  /** Decrypts with `cipher`, after which the tracker is holding secrets. */
  decrypt: Cipher["decrypt"];
  /** `value` with its own secrets and the noted ones masked, or `value` itself if it has none. */
  mask<Value>(value: Value, payload?: Payload): Value;
  /** A tracker that has come across nothing yet, and knows the same tools. */
  fork(): SecretTracker;
};

export function createTracker(
  catalog: Catalog,
  cipher: Cipher,
  tools = new Map<string, Tool | undefined>([["batch", undefined]]),
): SecretTracker {
  const secrets = new Set<string>();
  /** The steps of the search that are still to be run. */
  const steps: (() => void)[] = [];
  const notedPayloads = new Set<unknown>();
  let hasDecrypted = false;
  let masker = { size: 0, text: (text: string) => text };

  function note(value: unknown, payload?: Payload): void {
    if (value === undefined || notedPayloads.has(value)) return;
    if (payload && typeof value === "object") notedPayloads.add(value);
    const options: Search = { tools, onSecret: (secret) => secrets.add(secret), defer: (step) => steps.push(step) };
    steps.push(() => findSecrets(value, options, payload));
  }

  /** Searches what has been noted, and gives the number of secrets. */
  function search(): number {
    while (steps.length > 0) steps.pop()?.();
    return secrets.size;
  }

  return {
    cipher,
    note,
    notePayload(tool, side, value) {
      tools.set(tool.name, tool);
      note(value, { tool: tool.name, side });
    },
    async load(names) {
      for (const name of names) {
        // Without the catalog, most secrets are still recognised by their names.
        if (!tools.has(name)) tools.set(name, await catalog.lookup(name, { isInner: true }).catch(() => undefined));
      }
    },
    add(more) {
      for (const secret of more) secrets.add(secret);
    },
    async searchInTurns(caller) {
      while (steps.length > 0) {
        const turn = yieldIfBusy(caller);
        if (turn) await turn;
        steps.pop()?.();
      }
    },
    found: () => (search() > 0 ? [...secrets] : []),
    isHolding: () => hasDecrypted || search() > 0,
    decrypt<Value>(encrypted: string, context: string) {
      const value = cipher.decrypt<Value>(encrypted, context);
      hasDecrypted = true;
      note(value);
      return value;
    },
    mask<Value>(value: Value, payload?: Payload) {
      note(value, payload);
      const size = search();
      if (size === 0) return value;
      if (size !== masker.size) {
        const whole = (text: string) => (secrets.has(text) ? MASK : text);
        masker = { size, text: size > MAX_SEARCHED ? whole : createMasker([...secrets]).text };
      }
      return redact(value, { tools, maskText: masker.text }, payload) as Value;
    },
    fork: () => createTracker(catalog, cipher, tools),
  };
}
