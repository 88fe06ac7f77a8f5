import type { Agent } from "@toolrail/agent";
import { type Home, type HomeOptions, openHome } from "@toolrail/home";
import { type Printable, print, type View } from "@toolrail/terminal";

/** Opens the home, runs one command in it and prints the result. */
export async function withHome<Data>(
  run: (home: Home) => Promise<Printable<Data>>,
  view: View<Data>,
  options?: HomeOptions,
): Promise<void> {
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
