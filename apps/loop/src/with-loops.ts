import { openHome } from "@toolrail/home";
import type { Loops } from "@toolrail/loop-runtime";

export async function withLoops(use: (loops: Loops) => Promise<void> | void): Promise<void> {
  const home = openHome();
  try {
    await use(await home.loops());
  } finally {
    await home.close();
  }
}
