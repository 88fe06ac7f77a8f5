import { existsSync } from "node:fs";
import type { Grade } from "@toolrail/schema-core/catalog";
import { asyncDatabase } from "@toolrail/sqlite";
import type { GradeStore } from "./grades.ts";

const MIGRATIONS = ["CREATE TABLE grades (name TEXT PRIMARY KEY, grade TEXT NOT NULL) STRICT"];
const IS_NAMED = "name IN (SELECT value FROM json_each(?))";

/** Grades in a SQLite file. Until one is stored there is no file, and reading opens nothing. */
export function sqliteGrades(file: string): GradeStore & { close(): void } {
  const { sql, read, write, close } = asyncDatabase(file, { migrations: MIGRATIONS });
  const where = async (condition: string, ...values: string[]): Promise<Grade[]> => {
    if (!existsSync(file)) return [];
    const select = sql<{ grade: string }>(`SELECT grade FROM grades WHERE ${condition} ORDER BY name`);
    const rows = await read(() => select.all(...values));
    return rows.map(({ grade }) => JSON.parse(grade));
  };

  return {
    get: (names) => where(IS_NAMED, JSON.stringify(names)),
    list: (namespace) =>
      namespace === undefined ? where("TRUE") : where("name > ? AND name < ?", `${namespace}_`, `${namespace}_\x7f`),
    put: (grades) =>
      write(() => {
        const replace = sql("INSERT OR REPLACE INTO grades VALUES (?, ?)");
        for (const grade of grades) replace.run(grade.name, JSON.stringify(grade));
      }),
    remove: (names) => write(() => void sql(`DELETE FROM grades WHERE ${IS_NAMED}`).run(JSON.stringify(names))),
    close,
  };
}
