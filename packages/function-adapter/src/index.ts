export { defineTool, type FunctionTool, type RunContext, type ToolDefinition } from "./define.ts";
