import { isHttp, type Tool } from "@toolrail/schema-core";
import { openDatabase } from "@toolrail/sqlite";
import { type Engine, LIMIT } from "./engines.ts";

const MAX_TERMS = 48;
const WEIGHTS = { name: 5, description: 6, subject: 2, verb: 2, arguments: 0.7, details: 0.5 };
const STOP_WORDS = new Set(
  `a about an and any are as at be by can could do does for from have how i if in into is it its me my of on or our please
   should so some that the their them there these this to us want was we what when where which who will with would you your`.split(
    /\s+/,
  ),
);
const METHOD_WORDS: Record<string, string> = {
  GET: "get read fetch show",
  POST: "create add new",
  PUT: "update set replace",
  PATCH: "update edit change",
  DELETE: "delete remove",
};

/** What to compare with: SQLite's FTS5 and its BM25, with stemming, split identifiers, stop words and field weights. */
export function plainFts5(tools: Tool[]): Engine {
  const table = `CREATE VIRTUAL TABLE words USING fts5(${Object.keys(WEIGHTS)}, tokenize = 'porter unicode61 remove_diacritics 2')`;
  const database = openDatabase(":memory:", { migrations: [table] });
  const insert = database.prepare(`INSERT INTO words VALUES (${Object.keys(WEIGHTS).map(() => "?")})`);
  for (const tool of tools) insert.run(columnsOf(tool));
  const select = database
    .prepare<[string], number>(
      `SELECT rowid FROM words WHERE words MATCH ? ORDER BY bm25(words, ${Object.values(WEIGHTS)}) LIMIT ${LIMIT}`,
    )
    .pluck();
  return {
    async search(query) {
      const words = [
        ...new Set(
          withParts(query)
            .toLowerCase()
            .match(/[\p{L}\p{N}\p{M}]+/gu),
        ),
      ];
      const meaningful = words.filter((word) => !STOP_WORDS.has(word));
      const terms = (meaningful.length > 0 ? meaningful : words).slice(0, MAX_TERMS).map((word) => `"${word}"`);
      return { hits: select.all(terms.join(" OR ")).flatMap((row) => tools[row - 1]?.name ?? []) };
    },
    close: () => database.close(),
  };
}

function withParts(text: string): string {
  return text.replace(/[\p{L}\p{N}]+/gu, (word) => {
    const parts = word.replace(/(?<=[\p{Ll}\p{N}])(?=\p{Lu})|(?<=\p{Lu})(?=\p{Lu}\p{Ll}{2})/gu, " ");
    return parts === word ? word : `${word} ${parts}`;
  });
}

function columnsOf(tool: Tool): string[] {
  const { method = "", path = "" } = isHttp(tool) ? tool.binding : {};
  const values = Object.values(tool.input.properties).flatMap((schema) => schema.enum?.slice(0, 10) ?? []);
  return [
    withParts(tool.name),
    withParts(tool.description),
    withParts([path.replace(/\{[^}]*\}/g, " "), ...(tool.tags ?? [])].join(" ")),
    METHOD_WORDS[method] ?? "",
    withParts([...Object.keys(tool.input.properties), ...values].join(" ")),
    tool.details?.slice(0, 400) ?? "",
  ];
}
