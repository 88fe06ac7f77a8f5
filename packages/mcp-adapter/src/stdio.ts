import type { JSONRPCMessage } from "@modelcontextprotocol/server";
import { StdioServerTransport } from "@modelcontextprotocol/server/stdio";

/** The SDK's transport, but the short messages of one turn of the event loop go to the pipe in one write. */
export class GroupingStdioTransport extends StdioServerTransport {
  override send(message: JSONRPCMessage): Promise<void> {
    const { stdout } = process;
    if (!stdout.writableCorked) {
      stdout.cork();
      setImmediate(() => stdout.uncork());
    }
    const sent = super.send(message);
    if (stdout.writableNeedDrain) stdout.uncork();
    return sent;
  }
}
