// A client of the Agent Client Protocol, version 1. Only the unstable entry point has a prompt's token counts.
import { PassThrough, Writable } from "node:stream";
import * as acp from "@agentclientprotocol/sdk/unstable";
import * as v from "valibot";
import type { Ending } from "../rules/events.ts";
import { isPermitted } from "./acp-permissions.ts";
import { type AgentOutput, amount, emptyOutput, endingFor, type Launch, MAX_MESSAGE_LENGTH } from "./driver.ts";
import type { Transcript } from "./transcript.ts";

const AUTH_REQUIRED = -32000;

/** Holds one session of one prompt with an agent, over its stdin and stdout. */
export function converse(launch: Launch, onChange: (output: AgentOutput) => void): Transcript {
  const output = emptyOutput();
  const input = new PassThrough();
  const stdout = new TransformStream<Uint8Array, Uint8Array>();
  const writer = stdout.writable.getWriter();
  // A request for permission may name only the id of a call that was announced before.
  const calls = new Map<string, acp.ToolCallUpdate>();
  const remember = (call: acp.ToolCallUpdate) => {
    const known = { ...calls.get(call.toolCallId), ...call };
    calls.set(call.toolCallId, known);
    if (call.status === "completed" || call.status === "failed") calls.delete(call.toolCallId);
    return known;
  };
  let hasExited = false;

  const finished = acp
    .client({ name: "toolrail" })
    .onNotification("session/update", ({ params: { update } }) => {
      if (update.sessionUpdate === "tool_call" || update.sessionUpdate === "tool_call_update") remember(update);
      readUpdate(output, update);
      onChange(output);
    })
    .onRequest("session/request_permission", ({ params: { toolCall, options } }) => {
      const call = remember(toolCall);
      const wanted = isPermitted(call, launch) ? "allow_once" : "reject_once";
      if (wanted === "reject_once") output.denials.push(call.title ?? call.kind ?? "a tool");
      // A lasting answer could be saved in the user's settings.
      const option = options.find(({ kind }) => kind === wanted);
      return { outcome: option ? { outcome: "selected", optionId: option.optionId } : { outcome: "cancelled" } };
    })
    .connectWith(acp.ndJsonStream(Writable.toWeb(input), stdout.readable), async (agent) => {
      const sessionId = await openSession(agent, launch);
      const { stopReason, usage } = await agent.request("session/prompt", {
        sessionId,
        prompt: [{ type: "text", text: launch.prompt }],
      });
      output.usage = {
        tokens: v.is(amount, usage?.totalTokens) ? usage.totalTokens : undefined,
        usd: output.usage.usd,
      };
      if (stopReason !== "end_turn") output.failure = { ended: "failed", detail: `it stopped with ${stopReason}` };
      output.isDone = true;
    })
    .catch((error: Error) => {
      // If the agent has exited without an answer, its exit status and stderr say more.
      if (hasExited && !(error instanceof acp.RequestError)) return;
      output.failure = describeFailure(error);
      output.isDone = true;
    })
    .finally(() => {
      input.end();
      onChange(output);
    });

  return {
    input,
    add: (text) => void writer.write(Buffer.from(text)).catch(() => {}),
    async end() {
      hasExited = true;
      void writer.close().catch(() => {});
      await finished;
      return output;
    },
  };
}

async function openSession(agent: acp.ClientContext, { directory, notesFolder, model }: Launch): Promise<string> {
  const { protocolVersion, agentCapabilities } = await agent.request("initialize", {
    protocolVersion: acp.PROTOCOL_VERSION,
    clientCapabilities: {},
  });
  if (protocolVersion !== acp.PROTOCOL_VERSION) {
    throw new SetupError(`it speaks version ${protocolVersion} of the protocol, and not ${acp.PROTOCOL_VERSION}`);
  }
  const takesFolders = agentCapabilities?.sessionCapabilities?.additionalDirectories;
  const { sessionId, configOptions } = await agent.request("session/new", {
    cwd: directory,
    mcpServers: [],
    ...(takesFolders && notesFolder && { additionalDirectories: [notesFolder] }),
  });
  if (model === undefined) return sessionId;
  const option = configOptions?.find(({ category }) => category === "model");
  if (!option) throw new SetupError("it offers no choice of model. Remove model, and name one in args");
  await agent
    .request("session/set_config_option", { sessionId, configId: option.id, value: model })
    .catch((error: Error) => Promise.reject(new SetupError(`it refused the model ${model}: ${error.message}`)));
  return sessionId;
}

/** The agent cannot work as the loop file describes it. */
class SetupError extends Error {}

function readUpdate(output: AgentOutput, update: acp.SessionUpdate): void {
  if (update.sessionUpdate === "agent_message_chunk" && update.content.type === "text") {
    output.text = (output.text + update.content.text).slice(-MAX_MESSAGE_LENGTH);
  } else if (update.sessionUpdate === "tool_call") {
    output.text = "";
    output.activity = update.title;
    output.usage = { ...output.usage, partial: true };
  } else if (update.sessionUpdate === "usage_update" && update.cost?.currency === "USD") {
    // The cost is a running total. An agent that has no price for its model reports 0.
    if (update.cost.amount > 0) output.usage = { usd: update.cost.amount, partial: true };
  }
}

/** The protocol has no code for a rate limit. Agents pass on the provider's status as the code, or its message. */
function describeFailure(error: Error): { ended: Ending; detail: string } {
  if (!(error instanceof acp.RequestError)) {
    return { ended: error instanceof SetupError ? "blocked" : "failed", detail: error.message };
  }
  const detail = error.data ? `${error.message}: ${JSON.stringify(error.data)}` : error.message;
  if (error.code === AUTH_REQUIRED) return { ended: "blocked", detail };
  const isLimited = /rate.?limit|usage.?limit|overloaded|too many requests/i.test(detail);
  return { ended: isLimited ? "rate_limited" : endingFor(error.code), detail };
}
