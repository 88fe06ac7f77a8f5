import { isHttp, type Tool } from "@toolrail/schema-core";

const MOST_TERMS = 48;

const STOP_WORDS = new Set(
  `a about an and any are as at be by can could do does for from have how i if in into is it its me my of on or our please
   should so some that the their them there these this to us want was we what when where which who will with would you your`.split(
    /\s+/,
  ),
);

/** What people say for each method, so that a tool is found by its verb even when its description omits it. */
const METHOD_WORDS: Record<string, string> = {
  GET: "get read fetch show",
  POST: "create add new",
  PUT: "update set replace",
  PATCH: "update edit change",
  DELETE: "delete remove",
};

/** The searched columns, with the weight of a match in each. */
export const WEIGHTS = { name: 5, description: 6, subject: 2, verb: 2, arguments: 0.7, details: 0.5 };

/** `text` with its identifiers also taken apart: `getHTTPStatus` gains `get HTTP Status`. */
function withParts(text: string): string {
  return text.replace(/[\p{L}\p{N}]+/gu, (word) => {
    const parts = word.replace(/(?<=[\p{Ll}\p{N}])(?=\p{Lu})|(?<=\p{Lu})(?=\p{Lu}\p{Ll}{2})/gu, " ");
    return parts === word ? word : `${word} ${parts}`;
  });
}

export function searchableText(tool: Tool): Record<keyof typeof WEIGHTS, string> {
  const { method = "", path = "" } = isHttp(tool) ? tool.binding : {};
  const values = Object.values(tool.input.properties).flatMap((schema) => schema.enum?.slice(0, 10) ?? []);
  return {
    name: withParts(tool.name),
    description: withParts([tool.description, ...(tool.aliases ?? [])].join(" ")),
    subject: withParts([path.replace(/\{[^}]*\}/g, " "), ...(tool.tags ?? [])].join(" ")),
    verb: METHOD_WORDS[method] ?? "",
    arguments: withParts([...Object.keys(tool.input.properties), ...values].join(" ")),
    details: tool.details?.slice(0, 400) ?? "",
  };
}

/** An FTS5 query for any of the words in `text`. Each is quoted, so nothing in it acts as syntax. */
export function toMatchQuery(text: string): string | undefined {
  const words = [
    ...new Set(
      withParts(text)
        .toLowerCase()
        .match(/[\p{L}\p{N}\p{M}]+/gu),
    ),
  ];
  const meaningful = words.filter((word) => !STOP_WORDS.has(word));
  const terms = (meaningful.length > 0 ? meaningful : words).slice(0, MOST_TERMS);
  return terms.map((term) => `"${term}"`).join(" OR ") || undefined;
}
