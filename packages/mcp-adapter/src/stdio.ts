import type { JSONRPCMessage } from "@modelcontextprotocol/server";
import { StdioServerTransport } from "@modelcontextprotocol/server/stdio";

const flush = () => process.stdout.uncork();

/** The SDK's transport, but the short messages of one turn of the event loop go to the pipe in one write. */
export class GroupingStdioTransport extends StdioServerTransport {
  override start(): Promise<void> {
    // A program may exit, or crash, before the turn ends.
    process.on("exit", flush);
    return super.start();
  }

  override close(): Promise<void> {
    process.off("exit", flush);
    flush();
    return super.close();
  }

  override send(message: JSONRPCMessage): Promise<void> {
    const { stdout } = process;
    if (!stdout.writableCorked) {
      stdout.cork();
      setImmediate(flush);
    }
    const sent = super.send(message);
    if (stdout.writableNeedDrain) flush();
    return sent;
  }
}
