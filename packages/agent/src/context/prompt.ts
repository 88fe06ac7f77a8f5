import type { LanguageModelV3Message as Message } from "@ai-sdk/provider";
import { isRecord } from "@toolrail/error-shape";
import { textOf } from "../model/read-reply.ts";
import type { ModelRequest } from "../model/types.ts";
import { parseCalls } from "../run/calls.ts";
import { activeWrites, argumentsOf, labelOf, type StepOf, stepsOf } from "../run/state.ts";
import { toolsFor } from "../run/tools.ts";
import type { Entry, Run, Trim } from "../run/types.ts";
import { INSTRUCTIONS, untrusted } from "./untrusted.ts";

const CACHED = { anthropic: { cacheControl: { type: "ephemeral" } } };
const SUMMARY_CHARACTERS = 3000;

type AssistantContent = Extract<Message, { role: "assistant" }>["content"];

function textMessage(role: "user" | "assistant", text: string): Message {
  return { role, content: [{ type: "text", text }] };
}

/** Builds the request for a run's next turn. `trimmedAt` is the number of steps at the time of the latest trim. */
export function buildRequest(
  run: Run,
  steps: Entry[],
  trim: Trim,
  trimmedAt: number,
): Pick<ModelRequest, "prompt" | "tools"> {
  const results = stepsOf(steps, "result");
  const ids = new Set<string>();
  const turns = steps.flatMap((step, index) => {
    if (step.type !== "turn" || step.turn <= trim.through_turn) return [];
    // A provider signs reasoning together with the messages before it, so a trim invalidates earlier reasoning.
    const parts = step.parts.filter(({ type }) => type !== "reasoning" || index >= trimmedAt);
    const own = results.filter(({ turn }) => turn === step.turn);
    return turnMessages({ ...step, parts }, own, trim.cuts[step.turn], ids);
  });
  const messages = [textMessage("user", run.task), ...summary(steps, trim), ...turns];
  return {
    prompt: [
      { role: "system", content: INSTRUCTIONS, providerOptions: CACHED },
      ...messages.map((message) => (message === messages.at(-1) ? { ...message, providerOptions: CACHED } : message)),
    ],
    tools: toolsFor(run).map(({ name, description, input }) => ({
      type: "function",
      name,
      description: description(run.namespaces),
      inputSchema: input as object,
    })),
  };
}

/** Converts a turn and its results to messages that the provider accepts, whatever the model wrote. */
function turnMessages(
  step: StepOf<"turn">,
  results: StepOf<"result">[],
  cut: number | undefined,
  ids: Set<string>,
): Message[] {
  const calls = parseCalls(step);
  const named: { toolCallId: string; toolName: string }[] = [];
  const content = step.parts.flatMap(({ metadata: providerOptions, ...part }): AssistantContent => {
    if (part.type !== "call") return part.type === "text" && !part.text.trim() ? [] : [{ ...part, providerOptions }];
    const { input, position = 0 } = calls[named.length] ?? {};
    // Some servers number each turn's calls from zero.
    const toolCallId = ids.has(part.id) ? `${part.id}_${step.turn}_${position}` : part.id;
    const call = { toolCallId, toolName: part.name.replace(/[^\w-]/g, "_").slice(0, 64) || "_" };
    ids.add(toolCallId);
    named.push(call);
    return [{ type: "tool-call", ...call, input: isRecord(input) ? input : {}, providerOptions }];
  });
  const outputs = named.map((call, position) => {
    const result = results[position]?.result;
    const output = { type: result?.ok ? ("text" as const) : ("error-text" as const), value: untrusted(result, cut) };
    return { type: "tool-result" as const, ...call, output };
  });
  return [
    { role: "assistant", content },
    { role: "tool", content: outputs },
  ];
}

/**
 * Summarizes the dropped turns. The plan stays in an assistant message, so that it never gains the user's authority.
 */
function summary(steps: Entry[], { through_turn }: Trim): Message[] {
  if (through_turn === 0) return [];
  const dropped = steps.filter((step) => "turn" in step && step.turn <= through_turn);
  const planned = stepsOf(dropped, "result").findLast(({ name, result }) => name === "plan" && result.ok)?.input;
  const opening = stepsOf(dropped, "turn").map(({ parts }) => textOf(parts).slice(0, 4000));
  const plan = (isRecord(planned) && String(planned.text).trim()) || opening.find(Boolean) || "None yet.";
  const writes = [...activeWrites(dropped)].reverse().map(([write_id, step]) => {
    const data = step.result.ok && step.result.data;
    return { write_id, tool: labelOf(step), id: isRecord(data) ? data.id : undefined, args: argumentsOf(step) };
  });
  const note = `Turns 1 to ${through_turn} were dropped to save room. Writes made in them, newest first: ${writes.length}. Do not make them again.`;
  // If the list is too long, drop the arguments, so that more of the writes fit.
  const isShort = JSON.stringify(writes).length <= SUMMARY_CHARACTERS;
  const listed = untrusted(isShort ? writes : writes.map(({ tool, id }) => [tool, id]), SUMMARY_CHARACTERS);
  return [textMessage("assistant", `My plan:\n${plan}`), textMessage("user", `${note}\n${listed}`)];
}
