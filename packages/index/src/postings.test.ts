import { countOf, postingsBuilder, strengthIn } from "@toolrail/search";
import { openDatabase } from "@toolrail/sqlite";
import fc from "fast-check";
import { expect, onTestFinished, test } from "vitest";
import { prepareSearchStore } from "./search-store.ts";
import { TABLES } from "./tables.ts";

test("postings of any ids, from several sources, are read back as one list with their strengths", () => {
  const database = openDatabase(":memory:", { migrations: [TABLES] });
  onTestFinished(() => void database.close());
  for (const id of [1, 2])
    database.exec(`INSERT INTO sources VALUES (${id}, '${id}', '', NULL, '', 1, 0, NULL, '', '[]', NULL, '[]')`);
  const entry = fc.tuple(fc.integer({ min: 1, max: 2 ** 32 - 1 }), fc.double({ min: 0.001, max: 1, noNaN: true }));

  const property = fc.property(fc.uniqueArray(entry, { selector: ([id]) => id }), fc.nat(10), (entries, split) => {
    database.exec("DELETE FROM postings");
    const writers = [postingsBuilder(), postingsBuilder()];
    for (const [index, [id, strength]] of entries.sort(([a], [b]) => a - b).entries()) {
      writers[Number(index >= split)].add(id, new Map([["term", strength]]));
    }
    const insert = database.prepare("INSERT INTO postings VALUES (?, ?, ?)");
    for (const [index, writer] of writers.entries())
      for (const [term, bytes] of writer.pack()) insert.run(term, index + 1, bytes);

    const postings = prepareSearchStore(database)().postings("term");
    expect([countOf(postings), strengthIn(postings, 0)]).toEqual([entries.length, 0]);
    for (const [id, strength] of entries)
      expect(Math.abs(strengthIn(postings, id) - strength)).toBeLessThanOrEqual(1 / 255);
  });
  fc.assert(property, { seed: 1, numRuns: 100 });
});
