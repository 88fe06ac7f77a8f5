export type { Limits } from "@toolrail/sandbox";
export type { FlowMcpBinding } from "./binding.ts";
export { type FlowMcpInspection, type FlowMcpNamespace, inspectFlowMcp, serverParamVariable } from "./inspect.ts";
export { flowMcpImporter } from "./load.ts";
