import type { LanguageModelV3 } from "@ai-sdk/provider";
import type { ModelSettings } from "./types.ts";

type Access = { key?: string; fetch: typeof fetch };

// Each provider gets an explicit URL and key, because it would otherwise read them from the environment.
export const PROVIDERS = {
  async anthropic({ model, base_url = "https://api.anthropic.com/v1" }, { key = "none", fetch }) {
    const { createAnthropic } = await import("@ai-sdk/anthropic");
    return createAnthropic({ baseURL: base_url, apiKey: key, fetch })(model);
  },

  async openai({ model, base_url = "https://api.openai.com/v1" }, { key, fetch }) {
    const { createOpenAICompatible } = await import("@ai-sdk/openai-compatible");
    const isOpenAi = /(^|\.)openai\.(azure\.)?com$/.test(new URL(base_url).hostname);
    return createOpenAICompatible({
      // The name is not sent. Only under this one does the provider return Gemini's thought signatures with its calls.
      name: "google",
      baseURL: base_url,
      apiKey: key,
      fetch,
      includeUsage: true,
      // OpenAI's reasoning models reject `max_tokens`, and many other servers accept nothing else.
      transformRequestBody: ({ max_tokens, ...body }) => ({
        ...body,
        [isOpenAi ? "max_completion_tokens" : "max_tokens"]: max_tokens,
      }),
    })(model);
  },
} satisfies Record<ModelSettings["provider"], (settings: ModelSettings, access: Access) => Promise<LanguageModelV3>>;
