export type { AddOptions } from "@toolrail/schema-core";
export { type Added, add } from "./add/add.ts";
export { type Checked, check } from "./check.ts";
export type { CatalogContext, CatalogPaths, SourceContext } from "./context.ts";
export { type CredentialUse, credentialUses, readSettingsTargets, withSteps } from "./credential-uses.ts";
export type { Difference } from "./differences.ts";
export { accept, type HeldChange, held } from "./holds/held.ts";
export { type Refreshed, refresh } from "./refresh.ts";
export { type Removed, remove } from "./remove.ts";
