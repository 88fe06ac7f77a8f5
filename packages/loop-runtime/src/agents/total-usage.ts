import { UNITS } from "../rules/budget.ts";
import type { Usage } from "../rules/events.ts";
import type { AgentOutput, Cli, Driver } from "./driver.ts";

/** Adds the sessions that a CLI's events left out. If one cannot be read, the total is marked as a lower bound. */
export async function totalUsage(driver: Driver | undefined, output: AgentOutput, cli: Cli): Promise<Usage> {
  const total = { ...output.usage };
  const sessions = new Set(output.uncounted);
  for (const id of sessions) {
    const session = await driver?.readSession?.(id, cli).catch(() => undefined);
    if (!session) return { ...total, partial: true };
    for (const child of session.children ?? []) sessions.add(child);
    for (const unit of UNITS) {
      const amount = session.usage[unit];
      if (amount) total[unit] = (total[unit] ?? 0) + amount;
    }
  }
  return total;
}
