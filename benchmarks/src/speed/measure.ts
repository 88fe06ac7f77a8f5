import { median } from "../common/quantile.ts";
import type { Read } from "./api.ts";
import type { Request } from "./clients.ts";
import type { Running } from "./servers.ts";

/** A read to repeat. With `isFirstPartEnough`, a reply that the server has cut into parts is not read to its end. */
export type Load = Read & { isFirstPartEnough?: boolean };

async function readOnce(request: Request, call: object, { mark, isFirstPartEnough }: Load): Promise<void> {
  for (let text = await request("tools/call", call); !text.includes(mark); ) {
    const next = /"next":"([^"]+)"/.exec(text.slice(-1000))?.[1];
    if (!next) throw new Error(`A reply was not whole: ${text.slice(0, 300)}`);
    if (isFirstPartEnough) return;
    text = await request("tools/call", { name: "read", arguments: { next } });
  }
}

/** Has every client repeat a read for some seconds. */
export async function measureCalls(server: Running, load: Load, seconds: number) {
  const call = server.call(load);
  const [cpu, started] = [server.cpuMicroseconds(), performance.now()];
  let calls = 0;
  await Promise.all(
    server.clients.map(async (request) => {
      for (; performance.now() < started + seconds * 1000; calls++) await readOnce(request, call, load);
    }),
  );
  return { rate: (calls * 1000) / (performance.now() - started), cpu: (server.cpuMicroseconds() - cpu) / calls };
}

/** V8 optimizes a server's code after so many calls, however long they take. */
const WARM_UP = { calls: 10_000, maxSeconds: 15 };

/** Runs a server's first load until its code has been optimized. */
export async function warmUp(server: Running, load: Load): Promise<void> {
  for (let [calls, seconds] = [0, 0]; calls < WARM_UP.calls && seconds < WARM_UP.maxSeconds; seconds++)
    calls += (await measureCalls(server, load, 1)).rate;
}

/** Measures each subject in turn, round after round, so that all see the same load. Returns the medians. */
export async function inTurns<Subject, Figure extends string>(
  subjects: Subject[],
  rounds: number,
  measure: (subject: Subject) => Promise<Record<Figure, number>>,
): Promise<Record<Figure, number>[]> {
  const samples = subjects.map((): Record<Figure, number>[] => []);
  for (let round = 0; round < rounds; round++)
    for (const [index, subject] of subjects.entries()) samples[index]?.push(await measure(subject));
  return samples.map((all) => {
    const figures = Object.keys(all[0] ?? {}) as Figure[];
    return Object.fromEntries(figures.map((figure) => [figure, median(all.map((each) => each[figure]))]));
  }) as Record<Figure, number>[];
}
