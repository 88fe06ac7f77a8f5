/** Records one event. No field may hold a token, a call's arguments or its data. */
export type Log = (level: "info" | "warn" | "error", event: string, fields?: object) => void;

/** One JSON object a line, on standard error. */
export const jsonLog: Log = (level, event, fields) => {
  process.stderr.write(`${JSON.stringify({ time: new Date().toISOString(), level, event, ...fields })}\n`);
};
