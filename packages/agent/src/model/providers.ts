import type { LanguageModelV3 } from "@ai-sdk/provider";
import type { ModelSettings } from "./types.ts";

type Provider = Pick<LanguageModelV3, "doStream">;
type Access = { key?: string; fetch: typeof fetch };

// Each provider gets an explicit URL and key, because it would otherwise read them from the environment.
export const PROVIDERS = {
  async anthropic({ model, base_url = "https://api.anthropic.com/v1" }, { key = "none", fetch }) {
    const { createAnthropic } = await import("@ai-sdk/anthropic");
    return createAnthropic({ baseURL: base_url, apiKey: key, fetch })(model);
  },

  async openai({ model, api, base_url = "https://api.openai.com/v1" }, { key, fetch }) {
    const { hostname } = new URL(base_url);
    // OpenAI's newest models refuse tools on Chat Completions unless reasoning is off.
    if (api ? api === "responses" : /(^|\.)api\.openai\.com$/.test(hostname))
      return connectResponses(model, base_url, { key, fetch });
    const { createOpenAICompatible } = await import("@ai-sdk/openai-compatible");
    const isOpenAi = /(^|\.)openai\.(azure\.)?com$/.test(hostname);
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
} satisfies Record<ModelSettings["provider"], (settings: ModelSettings, access: Access) => Promise<Provider>>;

async function connectResponses(model: string, baseURL: string, { key = "none", fetch }: Access): Promise<Provider> {
  const { createOpenAI } = await import("@ai-sdk/openai");
  const responses = createOpenAI({ baseURL, apiKey: key, fetch }).responses(model);
  return {
    doStream: ({ tools, ...request }) =>
      responses.doStream({
        ...request,
        // A strict schema cannot have optional or free-form arguments.
        tools: tools?.map((tool) => ({ ...tool, strict: false })),
        // The journal holds the conversation, so the server need not. Reasoning comes back encrypted, to be sent again.
        providerOptions: { openai: { store: false } },
      }),
  };
}
