import type { Postgres } from "@toolrail/postgres";
import type { Grade } from "@toolrail/schema-core/catalog";
import type { GradeStore } from "./grades.ts";

const MIGRATIONS = [`CREATE TABLE toolrail_grades (name text COLLATE "C" PRIMARY KEY, grade text NOT NULL)`];

// Rows are written in order of name, so that two concurrent writes cannot deadlock.
const PUT = `INSERT INTO toolrail_grades SELECT * FROM unnest($1::text[], $2::text[]) ORDER BY 1
  ON CONFLICT (name) DO UPDATE SET grade = excluded.grade`;

/** Grades in PostgreSQL, so that every machine trusts the same tools. */
export function postgresGrades(postgres: Postgres): GradeStore {
  const { query } = postgres.tables("grades", MIGRATIONS);
  const where = async (condition: string, ...values: unknown[]): Promise<Grade[]> => {
    const text = `SELECT grade FROM toolrail_grades WHERE ${condition} ORDER BY name`;
    return (await query<{ grade: string }>(text, ...values)).map(({ grade }) => JSON.parse(grade));
  };
  return {
    get: (names) => where("name = ANY ($1)", names),
    list: (namespace) => (namespace === undefined ? where("TRUE") : where("starts_with(name, $1)", `${namespace}_`)),
    async put(grades) {
      const byName = new Map(grades.map((grade) => [grade.name, grade]));
      await query(PUT, [...byName.keys()], [...byName.values()]);
    },
    remove: async (names) => void (await query("DELETE FROM toolrail_grades WHERE name = ANY ($1)", names)),
  };
}
