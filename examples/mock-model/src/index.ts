import { once } from "node:events";
import { createServer, type IncomingHttpHeaders, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import { text } from "node:stream/consumers";
import * as v from "valibot";
import { anthropic } from "./anthropic.ts";
import { gemini } from "./gemini.ts";
import { openai } from "./openai.ts";
import { responses } from "./responses.ts";
import type { Conversation, Format, Reply, ScriptedReply } from "./types.ts";

export type { Conversation, ScriptedReply } from "./types.ts";

/** A valid request, as it arrived. */
export type Received = Conversation & { body: string; headers: IncomingHttpHeaders };

/** Decides each reply. */
export type Script = (request: Received) => ScriptedReply | Promise<ScriptedReply>;

/** A running mock. `url` is a `base_url` for every format, and `rejections` says why each invalid request was refused. */
export type MockModel = { url: string; requests: Received[]; rejections: string[]; close(): void };

const FORMATS: Record<string, Format> = {
  "/v1/messages": anthropic,
  "/v1/chat/completions": openai,
  "/v1/responses": responses,
};
const GEMINI_ROUTE = /^\/v1(beta)?\/models\/[^/]+:streamGenerateContent\?alt=sse$/;

/** Starts a mock model on a free port of 127.0.0.1. */
export async function startMockModel(script: Script): Promise<MockModel> {
  const requests: Received[] = [];
  const rejections: string[] = [];
  const server = createServer(async (incoming, response) => {
    try {
      const { url = "", headers } = incoming;
      const body = await text(incoming);
      const format = GEMINI_ROUTE.test(url) ? gemini : FORMATS[url];
      if (!format) throw new Error(`There is no route ${url}`);
      const request = { ...format.read(JSON.parse(body), headers, url), body, headers };
      requests.push(request);
      const scripted = await script(request);
      if (scripted.status) refuse(response, scripted);
      else stream(response, format, fill(scripted, request));
    } catch (error) {
      rejections.push(v.isValiError(error) ? v.summarize(error.issues) : String(error));
      refuse(response, { status: 400, text: rejections.at(-1) });
    }
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const url = `http://127.0.0.1:${(server.address() as AddressInfo).port}/v1`;
  return { url, requests, rejections, close: () => server.close().closeAllConnections() };
}

function fill({ calls = [], usage, ...scripted }: ScriptedReply, { body }: Received): Reply {
  const sized: [number, number] = [body.length >> 2, JSON.stringify([scripted, calls]).length >> 2];
  return {
    ...scripted,
    usage: usage === false ? undefined : (usage ?? sized),
    // The same ids in every turn, as some local servers give.
    calls: calls.map(([name, input], index) => ({
      id: `call_${index}`,
      name,
      input: typeof input === "string" ? input : JSON.stringify(input),
    })),
  };
}

function refuse(response: ServerResponse, { status = 400, headers, text: message = "Refused" }: ScriptedReply): void {
  response.writeHead(status, { "content-type": "application/json", ...headers });
  response.end(JSON.stringify({ type: "error", error: { type: "api_error", code: status, message } }));
}

function stream(response: ServerResponse, format: Format, reply: Reply): void {
  const [content, closing] = format.events(reply);
  response.writeHead(200, { "content-type": "text/event-stream" });
  response.write(content.join(""), () =>
    reply.cut === "reset" ? response.destroy() : response.end(reply.cut ? "" : closing.join("")),
  );
}
