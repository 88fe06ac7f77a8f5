import { jsonBytes } from "@toolrail/schema-core/calls";

/** Tokens used, cached ones included. With `estimated`, some were not reported, and were reckoned from the text's size. */
export type Usage = { input_tokens: number; output_tokens: number; estimated?: true };

// On the low side, since JSON and ids take more tokens than prose: a budget should be reached early, not late.
const BYTES_PER_TOKEN = 3;

export const NO_USAGE: Usage = { input_tokens: 0, output_tokens: 0 };

export const estimateTokens = (value: unknown) => Math.ceil(jsonBytes(value) / BYTES_PER_TOKEN);

export const totalTokens = ({ input_tokens, output_tokens }: Usage) => input_tokens + output_tokens;

/** No request or reply has zero tokens, so a zero is a server or a library that did not count. */
export function usageOf(request: unknown, reply: unknown, input?: number, output?: number): Usage {
  return {
    input_tokens: input || estimateTokens(request),
    output_tokens: output || estimateTokens(reply),
    ...(!(input && output) && { estimated: true }),
  };
}

export function addUsage(one: Usage, other: Usage = NO_USAGE): Usage {
  return {
    input_tokens: one.input_tokens + other.input_tokens,
    output_tokens: one.output_tokens + other.output_tokens,
    ...((one.estimated || other.estimated) && { estimated: true }),
  };
}
