export { requireNamespace, type SearchRequest } from "./browse.ts";
export type { Description, Hit, Listed } from "./cards.ts";
export { createGateway, type Gateway } from "./gateway.ts";
export { type ModelTool, modelTools } from "./model-tools.ts";
export { type Continuation, type ContinuationStore, memoryContinuations } from "./stores/continuations.ts";
export type { CallEvent, CallRequest, Context, GatewayOptions, Question, Result, Success } from "./types.ts";
