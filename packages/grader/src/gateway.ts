export { type GradeRequest, type GradeSetup, gradeCatalog } from "./gateway/grade.ts";
export type { GradeResult, GradeRow } from "./gateway/result.ts";
