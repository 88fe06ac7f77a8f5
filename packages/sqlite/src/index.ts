export { type Database, type DatabaseOptions, isCorruption, openDatabase } from "./open.ts";
