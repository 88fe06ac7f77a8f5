import type { Grade } from "@toolrail/schema-core/catalog";

/** Keeps each tool's latest grade, by the tool's name. Each method is atomic. */
export type GradeStore = {
  /** Returns the grades of these tools in any order. A name with no grade is skipped. */
  get(names: readonly string[]): Promise<Grade[]>;
  /** A namespace's grades, or all of them, in the order of the bytes of their names. */
  list(namespace?: string): Promise<Grade[]>;
  put(grades: readonly Grade[]): Promise<void>;
  remove(names: readonly string[]): Promise<void>;
};

/** Grades that last as long as the process. */
export function memoryGrades(): GradeStore {
  const byName = new Map<string, Grade>();
  const get = async (names: readonly string[]) =>
    structuredClone([...new Set(names)].flatMap((name) => byName.get(name) ?? []));
  return {
    get,
    list: (namespace) =>
      get([...byName.keys()].filter((name) => namespace === undefined || name.startsWith(`${namespace}_`)).sort()),
    async put(grades) {
      for (const grade of structuredClone(grades)) byName.set(grade.name, grade);
    },
    async remove(names) {
      for (const name of names) byName.delete(name);
    },
  };
}
