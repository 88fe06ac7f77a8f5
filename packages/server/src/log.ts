/** Records one event. No field may hold a token, a call's arguments or its data. */
export type Log = (level: "info" | "warn" | "error", event: string, fields?: object) => void;

/** One JSON object a line, on standard error. */
export const jsonLog: Log = (level, event, fields) => {
  process.stderr.write(`${JSON.stringify({ time: new Date().toISOString(), level, event, ...fields })}\n`);
};

const MAX_PER_MINUTE = 10;

/** Limits a log to ten lines a minute, for events that anyone can cause. The next line counts those left out. */
export function rateLimited(log: Log): Log {
  let [windowEnd, written, left_out] = [0, 0, 0];
  return (level, event, fields) => {
    const now = performance.now();
    if (now >= windowEnd) [windowEnd, written] = [now + 60_000, 0];
    if (written++ >= MAX_PER_MINUTE) return void left_out++;
    log(level, event, { ...fields, ...(left_out > 0 && { left_out }) });
    left_out = 0;
  };
}
