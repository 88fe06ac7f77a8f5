// Nothing here is about notes: it fits any server whose tools have zod 4 object schemas.
import type { McpServer, RegisteredTool, ToolCallback } from "@modelcontextprotocol/sdk/server/mcp.js";
import { CallToolRequestSchema, type CallToolResult } from "@modelcontextprotocol/sdk/types.js";
import { type Failure, failure, invalidArguments } from "@toolrail/error-shape";
import { createGuard, createLedger, type InverseHandler, SendError } from "@toolrail/idempotency";
import { z } from "zod";

type Args = Record<string, unknown>;
type Extra = Parameters<ToolCallback>[0];
type Result = { ok: true; data: CallToolResult; replayed?: boolean } | Failure;

/** How to undo one tool. It is given the write's `structuredContent`, and what `before` gave just before the write. */
export type Undo<Made = never, Before = never> = InverseHandler<{ made: Made; before: Before }> & {
  before?(args: Args): unknown;
};

const KEY = z.string().optional().describe("New for each write, and the same on a retry: it then happens only once");
const asText = (value: unknown) => ({ type: "text" as const, text: JSON.stringify(value) });

/** Gives a server's tools shaped errors, keys, undo and the repeat guard. Call it before connecting the server. */
export function retrofit(server: McpServer, own: Record<string, RegisteredTool>, undos: Record<string, Undo>): void {
  const ledger = createLedger({ inverses: undos });
  const guard = createGuard();

  for (const tool of Object.values(own).filter(isWrite))
    tool.update({ paramsSchema: { ...shapeOf(tool), idempotency_key: KEY } });
  const undo = server.registerTool(
    "undo",
    { description: "Undo a write whose result had undoable: true", inputSchema: { write_id: z.string() } },
    async ({ write_id }) => {
      const result = await ledger.undo({ write_id });
      if (!result.ok) throw new SendError("refused", result.error);
      return { content: [asText(result)] };
    },
  );
  const tools = new Map(Object.entries({ ...own, undo }));

  async function call(name: string, tool: RegisteredTool, given: Args, extra: Extra): Promise<Result> {
    // Strict, so that a misspelt argument is corrected and not dropped.
    const schema = z.strictObject(shapeOf(tool));
    const invalid = invalidArguments({
      args: given,
      schema: z.toJSONSchema(schema, { io: "input" }),
      validate: (args) => schema.safeParse(args).error?.issues ?? [],
    });
    if (invalid) return invalid;

    const { idempotency_key: key, ...args } = schema.parse(given);
    const send = () => run(tool, args, extra);
    if (tool === undo || !isWrite(tool)) return { ok: true, data: await send() };
    return ledger.write({
      key: key as string | undefined,
      tool: name,
      args,
      prepare: async () => undos[name]?.before?.(args),
      send,
      inverse: ({ structuredContent: made }, before) => undos[name] && { name, input: { made, before } },
    });
  }

  // The SDK's own handler would refuse wrong arguments first, with its own error message.
  server.server.setRequestHandler(CallToolRequestSchema, async ({ params: { name, arguments: given = {} } }, extra) => {
    const tool = tools.get(name);
    if (!tool?.enabled) return toToolResult(failure("UNKNOWN_TOOL", `There is no tool ${name}`, "List the tools."));
    // The repeat guard ignores the key, so a new key cannot bypass it. A used key always gets the ledger's answer.
    const { idempotency_key: key, ...args } = given;
    const isExempt = async () => typeof key === "string" && (await ledger.find({ key })) !== undefined;
    const guarded = { tool: name, args, is_write: isWrite(tool), isExempt };
    return toToolResult(await guard(guarded, () => call(name, tool, given, extra)));
  });
}

const isWrite = (tool: RegisteredTool) => !tool.annotations?.readOnlyHint;
const shapeOf = (tool: RegisteredTool) => (tool.inputSchema as z.ZodObject).shape;

/** These tools say `isError` only when they have changed nothing. If one throws, its outcome is unknown. */
async function run(tool: RegisteredTool, args: Args, extra: Extra): Promise<CallToolResult> {
  const result = await (tool.handler as ToolCallback<z.ZodObject>)(args, extra);
  if (!result.isError) return result;
  const details = { upstream: result.content };
  throw new SendError("refused", failure("UPSTREAM_ERROR", "The tool refused", "Change the call.", details).error);
}

/** Returns the tool's own result on success, so existing clients keep working. A write's id is appended. */
function toToolResult(result: Result): CallToolResult {
  if (!result.ok) return { content: [asText(result)], isError: true };
  const { data, ...fields } = result;
  return "write_id" in fields ? { ...data, content: [...data.content, asText(fields)] } : data;
}
