/** A request, the same for every format. */
export type Conversation = {
  provider: "anthropic" | "openai" | "gemini";
  model: string;
  /** The first message from the user. In the Responses and Gemini formats, all of them. */
  task: string;
  /** The number of this reply in the conversation, starting at 1. */
  turn: number;
  /** The text of each tool result, oldest first. */
  results: string[];
  tools: string[];
};

/** A reply that a script asks for. A call's input is JSON data, or text to send as it is. */
export type ScriptedReply = {
  text?: string;
  thinking?: string;
  calls?: [name: string, input: unknown][];
  finish?: "length" | "refused";
  /** Stops before the stream's last events: by closing it cleanly, or by dropping the connection. */
  cut?: "end" | "reset";
  /** Input and output tokens. Without them, they follow the text's size; with `false`, none are reported. */
  usage?: [input: number, output: number] | false;
  /** Fails, with `text` as the message. */
  status?: number;
  headers?: Record<string, string>;
};

/** A scripted reply with its defaults filled in. */
export type Reply = Omit<ScriptedReply, "calls" | "usage"> & {
  calls: { id: string; name: string; input: string }[];
  usage?: [number, number];
};

/** One wire format. `read` throws if the request is invalid. */
export type Format = {
  read(body: unknown, headers: Record<string, unknown>, url: string): Conversation;
  /** The events that hold the content, and those that close the stream. */
  events(reply: Reply): [content: string[], closing: string[]];
};

/** Splits text into two chunks, to imitate streaming. */
export const halves = (text: string) => [text.slice(0, text.length >> 1), text.slice(text.length >> 1)];
