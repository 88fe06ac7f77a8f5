import { jsonBytes } from "@toolrail/schema-core/calls";

/**
 * The tokens used, including cached ones. `estimated` means that some were not reported and were estimated from the
 * text's size.
 */
export type Usage = { input_tokens: number; output_tokens: number; estimated?: true };

// This is low on purpose. JSON and ids take more tokens than prose, and a budget should be reached early rather than
// late.
const BYTES_PER_TOKEN = 3;

export const NO_USAGE: Usage = { input_tokens: 0, output_tokens: 0 };

export const estimateTokens = (value: unknown) => Math.ceil(jsonBytes(value) / BYTES_PER_TOKEN);

export const totalTokens = ({ input_tokens, output_tokens }: Usage) => input_tokens + output_tokens;

/** Builds a usage record. A missing or zero count means that the server did not count, so it is estimated. */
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
