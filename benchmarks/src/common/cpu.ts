import { readFileSync } from "node:fs";

/** The CPU time that another process has used so far, in microseconds. It needs Linux. */
export function cpuMicroseconds(pid: number | undefined): number {
  const [user, system] = readFileSync(`/proc/${pid}/stat`, "utf8").split(") ")[1]?.split(" ").slice(11) ?? [];
  return (Number(user) + Number(system)) * 10_000;
}
