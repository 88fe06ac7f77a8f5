export type {
  Added,
  AddOptions,
  Checked,
  CredentialUse,
  Difference,
  HeldChange,
  Refreshed,
  Removed,
} from "@toolrail/catalog";
export type { CallEvent, Gateway, Result } from "@toolrail/gateway";
export type { HomeA2a, HomeA2aOptions } from "./a2a/handler.ts";
export type { Access, TokenSource } from "./access/access.ts";
export type { ServerSettings } from "./access/format.ts";
export type { Identity } from "./access/identity.ts";
export type { Copied } from "./database/copy.ts";
export type { Finding } from "./doctor.ts";
export type { GradeRequest } from "./grading/grade.ts";
export type { GradeResult, GradeRow } from "./grading/result.ts";
export type { HomeMcp } from "./mcp.ts";
export { type Home, type HomeOptions, openHome } from "./open-home.ts";
export type { HomePaths } from "./paths.ts";
export type { WebhookOptions, Webhooks } from "./webhooks/webhooks.ts";
