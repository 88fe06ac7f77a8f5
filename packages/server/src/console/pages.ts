// The pages in the menu, and what waits for a person on each.
import type { ToolError } from "@toolrail/error-shape";
import type { ComponentType } from "preact";
import { useAnswer } from "./api.ts";
import { Approvals } from "./approvals.tsx";
import { Changes, useHeldChanges } from "./changes.tsx";
import { Connections, useMissingCredentials } from "./connections.tsx";
import { Grades } from "./grades.tsx";
import { Loops } from "./loops.tsx";
import { Tools } from "./tools/tools.tsx";
import { Writes } from "./writes.tsx";

export type Waiting = { key: string; text: string; href: string; at?: string | number };

export type Page = {
  name: string;
  /** `chosen` is the rest of an address such as `#tools/shop_getOrder`. */
  View: ComponentType<{ chosen: string | undefined }>;
  /** It runs on every page, for the menu's badge and the first page, so it must be cheap. */
  useWaiting?(): { items: Waiting[] | undefined; error?: ToolError };
};

const SLOWLY = { live: 5000 };

export const PAGES: Page[] = [
  { name: "Approvals", View: Approvals, useWaiting: useWaitingApprovals },
  { name: "Writes", View: Writes, useWaiting: useUnsettledWrites },
  { name: "Loops", View: Loops, useWaiting: useWaitingRuns },
  { name: "Tools", View: Tools },
  { name: "Grades", View: Grades },
  { name: "Changes", View: Changes, useWaiting: useHeldChanges },
  { name: "Connections", View: Connections, useWaiting: useMissingCredentials },
];

function useWaitingApprovals() {
  const { data, error } = useAnswer("approvals", {}, SLOWLY);
  const items = data?.map(({ id, caller, question }) => {
    const tools = [...new Set(question.calls.map(({ tool }) => tool))];
    return { key: id, text: `${caller} asks for ${tools.join(", ")}`, href: `#approvals/${id}` };
  });
  return { items, error };
}

function useUnsettledWrites() {
  const { data, error } = useAnswer("history", { unsettled: true }, SLOWLY);
  const items = data?.map(({ write_id, tool, caller, at }) => {
    return { key: write_id, text: `${tool}, by ${caller}, is unsettled`, href: `#writes/${write_id}`, at };
  });
  return { items, error };
}

function useWaitingRuns() {
  const { data, error } = useAnswer("runs", {}, SLOWLY);
  const items = data?.flatMap(({ run_id, name, gate }) =>
    gate ? { key: run_id, text: `${name} waits at the ${gate} gate`, href: `#loops/${run_id}` } : [],
  );
  return { items, error };
}
