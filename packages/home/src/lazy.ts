type Closable = { close?(): unknown };

/** Something that is opened at its first use, and closed only if it was. */
export type Lazy<Value> = { get(): Promise<Value>; close(): Promise<void> };

/** Opens something at its first use, so that a search does not load an HTTP client or a loop runner. */
export function lazy<Value extends Closable>(open: () => Promise<Value>): Lazy<Value> {
  let opened: Promise<Value> | undefined;
  return {
    get() {
      opened ??= open().catch((error: unknown) => {
        // The cause, such as a full disk, may be gone by the next use.
        opened = undefined;
        throw error;
      });
      return opened;
    },
    async close() {
      await (await opened?.catch(() => undefined))?.close?.();
    },
  };
}
