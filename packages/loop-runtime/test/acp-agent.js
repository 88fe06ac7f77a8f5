// An agent of the Agent Client Protocol that follows the script in its argument, and records what it was told.
import { writeFileSync } from "node:fs";
import { Readable, Writable } from "node:stream";
import * as acp from "@agentclientprotocol/sdk/unstable";

const { asks = [], updates = [], error, answer, session, exit, hangs, record } = JSON.parse(process.argv[2]);
const seen = { answers: [] };
const options = ["allow_always", "allow_once", "reject_once"].map((kind) => ({ optionId: kind, name: kind, kind }));

acp
  .agent({ name: "scripted" })
  .onRequest("initialize", () => ({ protocolVersion: acp.PROTOCOL_VERSION }))
  .onRequest("session/new", () => ({ sessionId: "s", ...session }))
  .onRequest("session/set_config_option", ({ params }) => {
    seen.model = params.value;
    return session;
  })
  .onRequest("session/prompt", async ({ params: { sessionId, prompt }, client }) => {
    for (const update of updates) await client.notify("session/update", { sessionId, update });
    for (const ask of asks) {
      const toolCall = { toolCallId: `call-${seen.answers.length}`, ...ask };
      const { outcome } = await client.request("session/request_permission", { sessionId, toolCall, options });
      seen.answers.push(outcome.optionId);
    }
    writeFileSync(record, JSON.stringify({ ...seen, prompt }));
    if (process.env.TOOLRAIL_LOOP_ROLE === "work") writeFileSync("done", "");
    if (exit) process.stderr.write(exit, () => process.exit(3));
    if (exit || hangs) await new Promise(() => {});
    if (error) throw new acp.RequestError(error.code, error.message);
    return { stopReason: "end_turn", ...answer };
  })
  .connect(acp.ndJsonStream(Writable.toWeb(process.stdout), Readable.toWeb(process.stdin)));
