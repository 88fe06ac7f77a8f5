import { once } from "node:events";
import { type ListenOptions, startServer } from "@toolrail/server";
import { interruption, print, setV8Flag } from "@toolrail/terminal";

/** Serves until the process is asked to stop. */
export async function runServer({ port, host, auth }: ListenOptions): Promise<void> {
  const stop = once(interruption(), "abort");
  const { OTEL_EXPORTER_OTLP_ENDPOINT: collector, OTEL_EXPORTER_OTLP_TRACES_ENDPOINT: forTraces } = process.env;
  const flushSpans = collector || forTraces ? (await import("./otlp.ts")).exportSpans() : undefined;
  const { url, tokens, warnings, close } = await startServer({ port, host, auth });
  // Large replies are short-lived garbage, for which V8 would let the heap grow to four times what is in use.
  setV8Flag("--heap-growing-percent=50");
  print({ ok: true, data: { url, tokens }, ...(warnings.length > 0 && { warnings }) }, () => [
    `Serving at ${url}, with MCP at ${url}/mcp`,
    `The console is at ${url}/, for a person with an operator's token`,
    ...tokens.map(({ caller, role, source, is_set }) =>
      is_set ? `The token of ${caller} (${role}) is in ${source}` : `${caller} has no token: set ${source}`,
    ),
  ]);
  await stop;
  await close();
  await flushSpans?.();
}
