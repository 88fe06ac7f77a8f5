import { keyword, mapping, strictMapping } from "@toolrail/schema-core";
import * as v from "valibot";
import { variableName } from "./fields.ts";

const tokens = (least: number) => v.optional(v.pipe(v.number(), v.integer(), v.minValue(least)));

const price = v.pipe(v.number("must be a number of US dollars for a million tokens"), v.minValue(0), v.finite());

const model = v.pipe(
  strictMapping({
    provider: keyword(["anthropic", "openai"]),
    api: v.optional(keyword(["responses", "chat"])),
    model: v.pipe(v.string(), v.trim(), v.nonEmpty("must not be empty")),
    base_url: v.optional(
      v.pipe(
        v.string(),
        v.check(
          (url) => /^https?:\/\/[^@?#]+$/i.test(url) && URL.canParse(url),
          "must be an http or https URL with no password or query, such as http://127.0.0.1:11434/v1",
        ),
      ),
    ),
    key_env: v.optional(variableName),
    context_tokens: tokens(4000),
    output_tokens: tokens(1),
    options: v.optional(mapping(v.unknown())),
    prices: v.optional(strictMapping({ input: price, output: price })),
  }),
  v.check(({ provider, api }) => !api || provider === "openai", "can have api only with the provider openai"),
  v.check(
    ({ context_tokens = 100_000, output_tokens = 0 }) => output_tokens < context_tokens,
    "must have output_tokens below context_tokens",
  ),
);

/** `models` in config.yaml. */
export const modelsFormat = v.nullish(mapping(model), {});

export type ModelEntry = v.InferOutput<typeof model>;

/**
 * Returns the variable that holds a model's key. A provider's default key is sent only to that provider, never to a
 * `base_url`.
 */
export function keyVariable({ provider, base_url, key_env }: ModelEntry): string | undefined {
  return key_env ?? (base_url ? undefined : `${provider.toUpperCase()}_API_KEY`);
}
