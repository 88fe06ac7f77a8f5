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
export type { GradeRequest, GradeResult, GradeRow } from "@toolrail/grader/gateway";
export type { Database } from "./database/choose.ts";
export type { Copied } from "./database/copy.ts";
export type { Finding } from "./doctor.ts";
export type { HomeMcp } from "./mcp.ts";
export { type Home, type HomeOptions, openHome } from "./open-home.ts";
export type { HomePaths } from "./paths.ts";
export type { Config } from "./settings/config.ts";
export type { ConnectionStatus, HomeSignIn, Login } from "./sign-in.ts";
