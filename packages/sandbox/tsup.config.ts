import { dts, SANDBOX_WORKER, shared } from "../../tsup.config.ts";

const entry = { index: "src/index.ts" };

export default { ...shared, entry: { ...entry, ...SANDBOX_WORKER }, dts: { ...dts, entry } };
