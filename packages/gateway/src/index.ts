export type { Entry } from "@toolrail/idempotency";
export type { Namespace } from "@toolrail/schema-core/catalog";
export { type MemoryCatalog, memoryCatalog, type ToolGroup } from "@toolrail/search";
export { requireNamespace, type SearchRequest } from "./browse.ts";
export type { Definition, Description, Hit, Listed } from "./cards.ts";
export { callDirectTool } from "./direct/calling.ts";
export { type DirectTool, listDirectTools } from "./direct/listing.ts";
export { plainSchema } from "./direct/plain-schema.ts";
export { createGateway, type Gateway } from "./gateway.ts";
export type { HistoryRequest, OwnWrite } from "./history.ts";
export type { Target, ToolSummary } from "./inspect/request.ts";
export type { WriteDetails } from "./inspect/write.ts";
export { emitEvents } from "./middleware/events.ts";
export type { ModelTool } from "./model/tool.ts";
export { modelTools, searchDocsTool, summarizeNamespaces } from "./model/tools.ts";
export type { AnyRequest } from "./needs-approval.ts";
export type { Answer, Decided, Pending, StoredGrade } from "./operator.ts";
export { checkPolicy, type GatewayOptions } from "./options.ts";
export { declined, questionText } from "./pipeline/authorize.ts";
export type { ScriptRunner } from "./pipeline/script.ts";
export type { Call, Middleware, Pipeline, WholeResult } from "./pipeline/types.ts";
export { matchesAny, type PatternList, type Policy, patternProblem, type Rule } from "./policy.ts";
export type { SecretTracker } from "./secrets/tracker.ts";
export type { SourceStatus } from "./sources.ts";
export type { ActivityStore, MarkedCaller } from "./stores/activity.ts";
export type { Approval, ApprovalStore, Decision } from "./stores/approvals.ts";
export type { CacheStore } from "./stores/cache.ts";
export type { Continuation, ContinuationStore } from "./stores/continuations.ts";
export type { GradeStore } from "./stores/grades.ts";
export { memoryStores } from "./stores/memory.ts";
export type { Stores } from "./stores/types.ts";
export type {
  BatchRequest,
  CallEvent,
  CallRequest,
  Context,
  Job,
  Progress,
  Question,
  Result,
  ScriptRequest,
  Selection,
  Settings,
  Success,
} from "./types.ts";
export type { UndoRequest } from "./undo/since.ts";
