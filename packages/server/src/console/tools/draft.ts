// A tool's form and its last call. They outlive the page that shows them, but not a reload: they may hold secrets.
import { signal } from "@preact/signals";
import type { Result } from "@toolrail/gateway";
import { pauseActions } from "../action.tsx";
import { ask, type Input } from "../api.ts";
import type { Typed } from "./arguments.ts";

export type Sent = Omit<Input<"call">, "idempotency_key">;

/** `typed` is the form as it was sent. `pages` are the first result and those that followed from it. */
export type LastCall = { sent: Sent; typed: Map<string, Typed>; pages: Result[]; shown: number };

export type Draft = ReturnType<typeof createDraft>;

const drafts = new Map<string, Draft>();

export function openDraft(tool: string): Draft {
  const draft = drafts.get(tool) ?? createDraft();
  drafts.set(tool, draft);
  return draft;
}

function createDraft() {
  const typed = signal(new Map<string, Typed>());
  const last = signal<LastCall | undefined>(undefined);
  const isRunning = signal(false);
  /** The same arguments keep their key until they have succeeded, so a retry after a lost reply writes nothing new. */
  const keys = new Map<string, string>();

  async function whileRunning(work: () => Promise<LastCall>): Promise<void> {
    if (isRunning.value) return;
    isRunning.value = true;
    last.value = await work();
    isRunning.value = false;
    pauseActions();
  }

  return {
    typed,
    last,
    isRunning,
    select: signal(""),
    set(name: string, field: Typed) {
      typed.value = new Map(typed.value).set(name, field);
    },
    call: (sent: Sent) =>
      whileRunning(async () => {
        const form = typed.value;
        const idempotency_key = keys.get(sent.args) ?? createKey();
        keys.set(sent.args, idempotency_key);
        const result = await ask("call", { ...sent, idempotency_key });
        const isUsedUp = result.ok ? !sent.dry_run : result.error.code.startsWith("IDEMPOTENCY_KEY_");
        if (isUsedUp) keys.delete(sent.args);
        return { sent, typed: form, pages: [result], shown: 0 };
      }),
    /** Shows a page that was read before, or else fetches the one after the current. */
    turnTo: (from: LastCall, shown: number) =>
      whileRunning(async () => {
        const previous = from.pages[shown - 1];
        if (from.pages[shown]?.ok || !previous?.ok || !previous.next) return { ...from, shown };
        const page = await ask("next", { token: previous.next });
        return { ...from, pages: [...from.pages.slice(0, shown), page], shown };
      }),
  };
}

/** `randomUUID` is missing on a page that is served over plain HTTP. */
const createKey = () => `console-${crypto.getRandomValues(new Uint32Array(4)).join("-")}`;
