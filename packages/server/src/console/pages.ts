// The pages in the menu, and what waits for a person on each.
import type { ToolError } from "@toolrail/error-shape";
import type { ComponentType } from "preact";
import { Approvals, useWaitingApprovals } from "./approvals/approvals.tsx";
import { Changes, useHeldChanges } from "./changes.tsx";
import { Connections, useMissingCredentials } from "./connections.tsx";
import { Grades } from "./grades.tsx";
import { Loops, useWaitingRuns } from "./loops/loops.tsx";
import { Tools } from "./tools/tools.tsx";
import { Scripts } from "./writes/scripts.tsx";
import { useUnsettledWrites, Writes } from "./writes/writes.tsx";

export type Waiting = { key: string; text: string; href: string; at?: string | number };

export type Page = {
  name: string;
  /** `chosen` is the rest of an address such as `#tools/shop_getOrder`. */
  View: ComponentType<{ chosen: string | undefined }>;
  /** It runs on every page, for the menu's badge and the first page, so it must be cheap. */
  useWaiting?(): { items: Waiting[] | undefined; error?: ToolError };
};

export const PAGES: Page[] = [
  { name: "Approvals", View: Approvals, useWaiting: useWaitingApprovals },
  { name: "Writes", View: Writes, useWaiting: useUnsettledWrites },
  { name: "Scripts", View: Scripts },
  { name: "Loops", View: Loops, useWaiting: useWaitingRuns },
  { name: "Tools", View: Tools },
  { name: "Grades", View: Grades },
  { name: "Changes", View: Changes, useWaiting: useHeldChanges },
  { name: "Connections", View: Connections, useWaiting: useMissingCredentials },
];
