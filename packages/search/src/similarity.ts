import type { Tool } from "@toolrail/schema-core";
import type { Among, Similarity } from "@toolrail/schema-core/catalog";
import { wordsOf } from "./language/terms.ts";
import { strongest } from "./ranking/shortlist.ts";

const NEAREST = 30;
const MAX_TEXT_LENGTH = 600;

/** A sentence-embedding model. `id` changes whenever its vectors would, and each vector has a length of 1. */
export type Embedder = { id: string; embed(text: string): Promise<Float32Array> };

/** The text that stands for a tool, with identifiers split into words and without markup. */
export function textToEmbed({ name, description, aliases = [], details = "" }: Tool): string {
  const prose = [description, ...aliases, details]
    .map((text) => text.slice(0, MAX_TEXT_LENGTH))
    .join(". ")
    .replace(/<[^<>]*>|\]\([^()]*\)|[*`#[]/g, " ")
    .replace(/([a-z\d])([A-Z])/g, "$1 $2");
  return `${wordsOf(name).join(" ")}: ${prose}`;
}

/** Compares a query's vector with those of the tools, which are given by name. */
export function similarityTo(query: Float32Array, vectors: Map<string, Float32Array>, among: Among): Similarity {
  const { namespace, accept = () => true } = among;
  const of = (name: string) => {
    const vector = vectors.get(name);
    return vector && dotProduct(query, vector);
  };
  const prefix = namespace ? `${namespace}_` : "";
  const names = [...vectors.keys()].filter((name) => name.startsWith(prefix) && accept(name));
  const scores = new Float32Array(names.map((name) => of(name) ?? 0));
  return { nearest: strongest(scores, NEAREST).flatMap((at) => names[at] ?? []), of };
}

function dotProduct(a: Float32Array, b: Float32Array): number {
  let sum = 0;
  for (let at = 0; at < a.length; at++) sum += (a[at] as number) * (b[at] as number);
  return sum;
}
