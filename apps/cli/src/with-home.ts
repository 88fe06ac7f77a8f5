import { subscribe } from "node:diagnostics_channel";
import type { Agent } from "@toolrail/agent";
import { type Home, type HomeOptions, openHome } from "@toolrail/home";
import { type Printable, print, setV8Flag, type View } from "@toolrail/terminal";

/** V8 would optimize undici's WebAssembly parser after one reply, and the process would wait for that before it exits. */
function delayParserOptimization(): void {
  subscribe("undici:client:beforeConnect", () => setV8Flag("--wasm-tiering-budget=100000000"));
}

/** Opens the home, runs one command in it and prints the result. */
export async function withHome<Data>(
  run: (home: Home) => Promise<Printable<Data>>,
  view: View<Data>,
  options?: HomeOptions,
): Promise<void> {
  delayParserOptimization();
  const home = openHome(options);
  try {
    print(await run(home), view);
  } finally {
    await home.close();
  }
}

/** Like `withHome`, but runs the command on the home's agent. */
export function withAgent<Data>(run: (agent: Agent) => Promise<Printable<Data>>, view: View<Data>): Promise<void> {
  return withHome(async (home) => run(await home.agent()), view);
}
