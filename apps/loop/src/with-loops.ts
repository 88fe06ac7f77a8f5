import { openHome } from "@toolrail/home";
import type { LoopEngine } from "@toolrail/loop-runtime";

export async function withLoops(use: (loops: LoopEngine) => Promise<void> | void): Promise<void> {
  const home = openHome();
  let temporal: LoopEngine | undefined;
  try {
    temporal = await home.temporalLoops();
    await use(temporal ?? (await home.loops()));
  } finally {
    await temporal?.close();
    await home.close();
  }
}
