export type { FlowMcpBinding } from "./binding.ts";
export { type FlowMcpInspection, type FlowMcpNamespace, inspectFlowMcp, serverParamVariable } from "./inspect.ts";
export { flowMcpImporter } from "./load.ts";
export type { Limits } from "@toolrail/sandbox";
