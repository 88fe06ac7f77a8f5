import assert from "node:assert/strict";
import type { Grade } from "@toolrail/schema-core/catalog";
import type { GradeStore } from "./grades.ts";

const gradeOf = (name: string, grade: Grade["grade"] = "B"): Grade => ({
  name,
  grade,
  score: 3.5,
  pretest: "passed",
  reason: "It gave data: é 😀 ' \"",
  findings: [{ code: "VAGUE_DESCRIPTION", source: "design", message: "m", fix: "f" }],
  evidence: { code: "DATA", calls: [{ arguments: { id: "given" }, code: "DATA", duration_ms: 1 }], values_hash: "v" },
  graded_at: "2026-01-02T03:04:05.678Z",
  tool_hash: "sha256:0",
});
const namesOf = (grades: Grade[]) => grades.map(({ name }) => name);

const CHECKS: Record<string, (store: GradeStore) => Promise<void>> = {
  async "is empty at first"(store) {
    assert.deepEqual([await store.get(["a_x"]), await store.get([]), await store.list()], [[], [], []]);
  },
  async "gives back each grade that is asked for, once and as it was put"(store) {
    const grade = gradeOf("a_x");
    await store.put([grade, gradeOf("a_X"), gradeOf("a_y")]);
    grade.findings.length = 0;
    assert.deepEqual(await store.get(["a_x", "a_absent", "a_x"]), [gradeOf("a_x")]);
  },
  async "keeps only a tool's latest grade"(store) {
    await store.put([gradeOf("a_x"), gradeOf("a_y")]);
    await store.put([gradeOf("a_x", "F")]);
    await store.put([]);
    assert.deepEqual(await store.list(), [gradeOf("a_x", "F"), gradeOf("a_y")]);
  },
  async "lists exactly one namespace, in byte order"(store) {
    await store.put(["ab_x", "a_b", "a-b_x", "a_Z"].map((name) => gradeOf(name)));
    assert.deepEqual(namesOf(await store.list("a")), ["a_Z", "a_b"]);
    assert.deepEqual(namesOf(await store.list()), ["a-b_x", "a_Z", "a_b", "ab_x"]);
  },
  async "removes the named grades alone"(store) {
    await store.put([gradeOf("a_x"), gradeOf("a_y")]);
    await store.remove(["a_x", "a_absent"]);
    assert.deepEqual(namesOf(await store.list()), ["a_y"]);
  },
};

/** What every `GradeStore` must do, as checks by name for any test runner. `open` gives an empty store. */
export function gradeStoreContract(open: () => GradeStore | Promise<GradeStore>): Record<string, () => Promise<void>> {
  return Object.fromEntries(Object.entries(CHECKS).map(([name, check]) => [name, async () => check(await open())]));
}
