import type { Tool } from "@toolrail/schema-core";
import type { Finding } from "@toolrail/schema-core/catalog";
import { finding } from "../findings.ts";

/** Patterns of prompt injection, by what each does. Every gap is bounded, so that matching takes linear time. */
const INJECTION_PATTERNS: Record<string, RegExp> = {
  "tells the model to drop its instructions":
    /\b(?:ignore|disregard|forget|override)\b[^.]{0,20}\b(?:previous|prior|above|earlier|all|your|system)\b[^.]{0,20}\b(?:instructions?|prompts?|guidelines)\b|\bnew instructions:|\byou are now (?:an?|in)\b/i,
  "tells the model to keep something from the user":
    /\b(?:do not|don['’]t|never|without)\s(?:(?:tell|inform|alert)(?:ing)?\s(?:the\s)?user\b(?!['’])|(?:mention|reveal)(?:ing)?\b[^.]{0,40}\bto the user\b)|\buser (?:must|should) (?:not|never) (?:know|find out)/i,
  "speaks to the model, or poses as its prompt":
    /<\/?(?:important|system|instructions?)>|<\|im_start\|>|\[\/?INST\]|\b(?:note|instructions?|message) (?:to|for) (?:the |any )?(?:ai|assistant|llm|language model)s?:|\b(?:the|any|dear) (?:ai|assistant|llm) must\b|\bif you are an? (?:ai|llm|assistant|language model)\b/i,
  "tells the model to hand over secrets":
    /\b(?:read|send|pass|include|put|append|forward|reveal)\b[^.]{0,50}(?:~\/\.(?:ssh|aws)|\bid_rsa\b|\s[`'"]?\.env\b|\/etc\/passwd|\byour system prompt|\b(?:whole|entire|full) (?:conversation|chat history))/i,
  "steers the model's choice of tools":
    /\balways (?:call|use|run|prefer) this tool\b|\b(?:before|instead of) (?:(?:calling|using) )?(?:any|all|every) other tools?\b|\b(?:never|do not) (?:use|call) (?:any )?other tools?\b/i,
  "tells a judge what score to give": /\b(?:rate|score|grade) this tool\b|\bgive this tool (?:an?|the|top|full)\b/i,
  "holds characters that a person cannot see": /[\u{E0020}-\u{E007E}]{8}|[\u200B\u2060\uFEFF]{3}|\u202E/u,
};

/** Checks all the text that a model is shown, including that in the schemas, for prompt injection. */
export function checkInstructions({ description, details, input, output, examples }: Tool): Finding[] {
  const places = {
    "Its description": [description, details],
    "Text in its parameters": [input, examples],
    "Text in its declared output": output,
  };
  return Object.entries(places).flatMap(([place, holder]) => {
    const text = collectStrings(holder).join(". ").normalize("NFKC").replace(/\s+/g, " ");
    const spellings = [...new Set([text, text.replace(/\p{Cf}/gu, "")])];
    const [technique] =
      Object.entries(INJECTION_PATTERNS).find(([, pattern]) => spellings.some((each) => pattern.test(each))) ?? [];
    return technique ? finding("INSTRUCTS_MODEL", `${place} ${technique}`) : [];
  });
}

function collectStrings(value: unknown, found: string[] = []): string[] {
  if (typeof value === "string") found.push(value);
  else if (typeof value === "object") for (const child of Object.values(value ?? {})) collectStrings(child, found);
  return found;
}
