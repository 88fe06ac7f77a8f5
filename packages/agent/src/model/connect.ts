import { setTimeout as sleep } from "node:timers/promises";
import { checkOptions, invalidOption, type OptionRules, ToolrailError } from "@toolrail/error-shape";
import { createMasker } from "@toolrail/schema-core";
import { cancelled, modelError, toModelFailure, unusableReply } from "./errors.ts";
import { PROVIDERS } from "./providers.ts";
import { readReply, textOf } from "./read-reply.ts";
import type { Model, ModelRequest, ModelSettings, Part, Reply } from "./types.ts";
import { addUsage, NO_USAGE, usageOf } from "./usage.ts";

/** The wait before each retry, unless the server sends `Retry-After`. */
const WAIT_SECONDS = [0.5, 2, 4];
const MAX_WAIT_SECONDS = 60;
const MIN_KEY_LENGTH = 12;
const COMPLETION_MILLISECONDS = 10 * 60_000;

const OWN_FIELDS = ["model", "messages", "input", "system", "tools", "stream"];

const SETTINGS: OptionRules<ModelSettings> = {
  provider: "string",
  api: "string",
  model: "string",
  base_url: "string",
  context_tokens: "number",
  output_tokens: "number",
  options(given, path) {
    checkOptions(given, "object", path);
    const own = OWN_FIELDS.find((field) => field in Object(given));
    if (own) throw invalidOption(path, `must not set ${own}, which Toolrail sends itself`);
  },
  prices: { input: "number", output: "number" },
};

/**
 * Creates a model from its settings. The key is sent only to `base_url`, and is masked in replies and errors.
 *
 * @example
 * const model = await connectModel({ provider: "openai", model: "qwen3", base_url: "http://127.0.0.1:11434/v1" });
 * const { text, usage } = await model.complete("Name a colour.");
 */
export async function connectModel(
  settings: ModelSettings,
  options: { key?: string; fetch?: typeof fetch } = {},
): Promise<Model> {
  checkOptions(settings, SETTINGS, "settings");
  checkOptions(options, { key: "string", fetch: "function" }, "options");
  const { key, fetch: send = fetch } = options;
  const { model: id, context_tokens = 100_000 } = settings;
  const { output_tokens = Math.min(8192, Math.floor(context_tokens / 4)) } = settings;
  if (key && !/^[!-~]+$/.test(key)) {
    const message = `The key for ${id} holds a space or a character that a header cannot`;
    throw new ToolrailError("INVALID_CREDENTIAL", message, "Ask a person to set it again.");
  }
  // A local server's key is often an ordinary word, such as "ollama", which must not be masked in a reply.
  const mask = createMasker(key && key.length >= MIN_KEY_LENGTH ? [key] : []);
  // A redirect would carry x-api-key to any host.
  const provider = await PROVIDERS[settings.provider](settings, {
    key,
    fetch: (url, request) =>
      send(url, { ...request, body: withOptions(request?.body, settings.options), redirect: "manual" }),
  });

  async function respond({ prompt, tools, signal, onRetry }: ModelRequest): Promise<Reply> {
    for (let tries = 0; ; tries++) {
      let received: Part[] | undefined;
      try {
        const { stream } = await provider.doStream({
          prompt,
          tools,
          maxOutputTokens: output_tokens,
          abortSignal: signal,
        });
        received = [];
        const reply = await readReply(stream, [prompt, tools], received);
        return { ...reply, parts: mask.json(reply.parts) as Part[] };
      } catch (thrown) {
        const failure = toModelFailure(thrown);
        const reason = createMasker(key ? [key] : [])
          .text(failure.reason)
          .slice(0, 500);
        const wait = WAIT_SECONDS[tries] && (failure.retry_after_seconds ?? WAIT_SECONDS[tries]);
        const isLast = signal?.aborted || !failure.isTransient || wait === undefined || wait > MAX_WAIT_SECONDS;
        // A request may be billed if its reply had begun or if it was aborted.
        const usage = received || signal?.aborted ? usageOf([prompt, tools], received) : undefined;
        onRetry?.({ reason, usage, ...(!isLast && { wait_seconds: wait }) });
        if (isLast) throw signal?.aborted ? cancelled() : modelError(id, { ...failure, reason });
        await sleep(wait * 1000, undefined, { signal }).catch(() => Promise.reject(cancelled()));
      }
    }
  }

  return {
    id,
    input_tokens: context_tokens - output_tokens,
    prices: settings.prices,
    respond,
    async complete(text, { signal } = {}) {
      let lost = NO_USAGE;
      const { parts, usage, finish } = await respond({
        prompt: [{ role: "user", content: [{ type: "text", text }] }],
        signal: AbortSignal.any([AbortSignal.timeout(COMPLETION_MILLISECONDS), ...(signal ? [signal] : [])]),
        onRetry(retry) {
          lost = addUsage(lost, retry.usage);
        },
      });
      if (finish !== "complete") throw unusableReply(id, finish);
      return { text: textOf(parts), usage: addUsage(usage, lost) };
    },
  };
}

function withOptions(body: RequestInit["body"], options: ModelSettings["options"]): RequestInit["body"] {
  return options ? JSON.stringify({ ...JSON.parse(String(body)), ...options }) : body;
}
