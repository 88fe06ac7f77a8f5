// The operator's token, and whether the server still accepts it and answers.
import { signal } from "@preact/signals";
import { failure, type ToolError } from "@toolrail/error-shape";
import type { Result } from "@toolrail/gateway";

/** Kept for this tab only. */
export const token = signal(sessionStorage.getItem("token") ?? "");
token.subscribe((value) => sessionStorage.setItem("token", value));

/** Why the server refused the last token. */
export const refusal = signal<ToolError | undefined>(undefined);

/** Whether the server has accepted the token, so that a refusal means that it has been replaced or has expired. */
export const wasAccepted = signal(false);

/** When the server stopped answering, if it has. */
export const silentSince = signal<number | undefined>(undefined);

export const NO_ANSWER = failure(
  "UNAVAILABLE",
  "The server did not answer",
  "Check that it is running. If this was a write, look under Writes before you repeat it.",
  { safe_to_retry: false },
);

type Request = { method?: string; json?: unknown; signal?: AbortSignal };

/** Sends a request with the operator's token. It never throws. A token that is refused is dropped. */
export async function request<Data>(path: string, { json, ...init }: Request = {}): Promise<Result<Data>> {
  const sent = token.value;
  try {
    const headers = { authorization: `Bearer ${encodeHeader(sent)}`, "content-type": "application/json" };
    const response = await fetch(path, { ...init, headers, body: JSON.stringify(json) });
    const result: Result<Data> = await response.json();
    // A proxy's own JSON is no answer from the server.
    if (!result.ok && !result.error.code) throw new TypeError("Not a result");
    silentSince.value = undefined;
    if (result.ok) wasAccepted.value = true;
    if (!result.ok && [401, 403].includes(response.status) && token.value === sent) {
      refusal.value = result.error;
      token.value = "";
    }
    return result;
  } catch {
    silentSince.value ??= Date.now();
    return NO_ANSWER;
  }
}

/** `fetch` throws on some characters that a mistyped token may hold. The server refuses them by name. */
const encodeHeader = (text: string) => text.replace(/[^ -~]/g, "?");
