/** A request, the same for both formats. */
export type Conversation = {
  provider: "anthropic" | "openai";
  model: string;
  /** The first message from the user. */
  task: string;
  /** Counts the replies in the conversation, and this one. */
  turn: number;
  /** The text of each tool result, oldest first. */
  results: string[];
  tools: string[];
};

/** What to say. A call's input is JSON data, or text to send as it is. */
export type Move = {
  text?: string;
  thinking?: string;
  calls?: [name: string, input: unknown][];
  finish?: "length" | "refused";
  /** Stops before the stream's last events: by closing it in good order, or by dropping the connection. */
  cut?: "end" | "reset";
  /** Input and output tokens. Without them, they follow the text's size; with `false`, none are reported. */
  usage?: [input: number, output: number] | false;
  /** Fails, with `text` as the message. */
  status?: number;
  headers?: Record<string, string>;
};

/** A move with its blanks filled. */
export type Said = Omit<Move, "calls" | "usage"> & {
  calls: { id: string; name: string; input: string }[];
  usage?: [number, number];
};

/** One wire format. `read` throws if the request is invalid. */
export type Format = {
  read(body: unknown, headers: Record<string, unknown>): Conversation;
  /** The events that hold the content, and those that close the stream. */
  events(said: Said): [content: string[], closing: string[]];
};

/** In two pieces, as a stream would give it. */
export const halves = (text: string) => [text.slice(0, text.length >> 1), text.slice(text.length >> 1)];
