import type { LanguageModelV3FunctionTool, LanguageModelV3Prompt, SharedV3ProviderMetadata } from "@ai-sdk/provider";
import type { Usage } from "./usage.ts";

/** Where a model is served, and how much it can take. */
export type ModelSettings = {
  /** The wire format. Local servers speak `openai` too. */
  provider: "anthropic" | "openai";
  /** For `openai`: the Responses API or Chat Completions. The default is `responses` at api.openai.com, and `chat` elsewhere. */
  api?: "responses" | "chat";
  /** The provider's name for the model. */
  model: string;
  /** The server's URL, up to and including `/v1`. It defaults to the provider's own. */
  base_url?: string;
  /** The token limit for a request and its reply together. The default is 100,000. */
  context_tokens?: number;
  /** The token limit for a reply. The default is a quarter of the context, up to 8,192. */
  output_tokens?: number;
  /** Fields to add to each request's body, as the provider's API names them. */
  options?: Record<string, unknown>;
  prices?: Prices;
};

/** US dollars for a million tokens. */
export type Prices = { input: number; output: number };

/** A piece of a reply. A call's `input` is the text that the model wrote, which may not be JSON. */
export type Part = (
  | { type: "text" | "reasoning"; text: string }
  | { type: "call"; id: string; name: string; input: string }
) & {
  /** Data that must be sent back to the provider with this part, such as a signature. */
  metadata?: SharedV3ProviderMetadata;
};

/** A whole reply. `length` means that the output limit cut it short. */
export type Reply = { parts: Part[]; usage: Usage; finish: "complete" | "length" | "refused" };

/** A failed request. `usage` is what it may have cost, and `wait_seconds` is absent if there will be no retry. */
export type Retry = { reason: string; usage?: Usage; wait_seconds?: number };

/** A conversation to continue, in the AI SDK's provider format. */
export type ModelRequest = {
  prompt: LanguageModelV3Prompt;
  tools?: LanguageModelV3FunctionTool[];
  signal?: AbortSignal;
  onRetry?(retry: Retry): void;
};

/** A connected model. Its methods retry transient failures, and throw a `ToolrailError` for any other. */
export type Model = {
  /** The provider's name for the model. */
  id: string;
  /** The token limit for a request, which leaves room for the reply. */
  input_tokens: number;
  prices?: Prices;
  respond(request: ModelRequest): Promise<Reply>;
  /** Sends one prompt with no tools. It throws if the reply is cut short or refused. */
  complete(prompt: string, options?: { signal?: AbortSignal }): Promise<{ text: string; usage: Usage }>;
};
