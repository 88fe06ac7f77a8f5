import type { LanguageModelV3FunctionTool, LanguageModelV3Prompt, SharedV3ProviderMetadata } from "@ai-sdk/provider";
import type { Usage } from "./usage.ts";

/** Where a model is served, and how much it can take. */
export type ModelSettings = {
  /** The wire format. `openai` is Chat Completions, which local servers speak too. */
  provider: "anthropic" | "openai";
  /** The provider's name for it. */
  model: string;
  /** Up to and including `/v1`. The provider's own by default. */
  base_url?: string;
  /** The most that one request may hold, with its reply. 100,000 by default. */
  context_tokens?: number;
  /** The most that one reply may hold. A quarter of the context by default, up to 8,192. */
  output_tokens?: number;
};

/** A piece of a reply. A call's `input` is the text that the model wrote, which may not be JSON. */
export type Part = (
  | { type: "text" | "reasoning"; text: string }
  | { type: "call"; id: string; name: string; input: string }
) & {
  /** What the provider wants back with it, such as a signature. */
  metadata?: SharedV3ProviderMetadata;
};

/** A whole reply. `length` means that the output limit cut it short. */
export type Reply = { parts: Part[]; usage: Usage; finish: "complete" | "length" | "refused" };

/** A try that failed. `usage` is what it may have cost, and `wait_seconds` is absent if it was the last. */
export type Retry = { reason: string; usage?: Usage; wait_seconds?: number };

/** A conversation to continue, in the AI SDK's provider format. */
export type ModelRequest = {
  prompt: LanguageModelV3Prompt;
  tools?: LanguageModelV3FunctionTool[];
  signal?: AbortSignal;
  onRetry?(retry: Retry): void;
};

/** A model that can be asked. Its methods retry what may pass, and throw a `ToolrailError` for the rest. */
export type Model = {
  /** The provider's name for it. */
  id: string;
  /** The most that a request may hold, leaving room for the reply. */
  input_tokens: number;
  respond(request: ModelRequest): Promise<Reply>;
  /** One prompt, no tools. A reply that was cut short or refused is an error, never a text. */
  complete(prompt: string, options?: { signal?: AbortSignal }): Promise<{ text: string; usage: Usage }>;
};
