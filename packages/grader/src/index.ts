export { checkDesign } from "./design/check.ts";
export { gradeTools } from "./grade.ts";
export { promptsFile, readScores } from "./judge/exchange.ts";
export { htmlReport } from "./report/html.ts";
export { junitReport } from "./report/junit.ts";
export type { Call, CallResult, Graded, GradeOptions, Grading, Judge, Progress, Search } from "./types.ts";
