export { ask, askSecret, hasPerson, requirePerson } from "./ask.ts";
export { output } from "./output.ts";
export { type Printable, print, progress, type View } from "./print.ts";
export { interruption, positiveNumber, repeated, runProgram, usageError, wholeNumber } from "./program.ts";
export { statusLine } from "./status-line.ts";
export { clean, columns, paint, plural } from "./text.ts";
export { setV8Flag } from "./v8-flag.ts";
