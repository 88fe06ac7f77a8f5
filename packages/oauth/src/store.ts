/** Holds each connection as encrypted text. That text differs at every write, so it is also the record's version. */
export type ConnectionStore = {
  get(id: string): Promise<string | undefined>;
  put(id: string, record: string): Promise<void>;
  ids(): Promise<string[]>;
  /** Changes a record, if it still is `expected`. Undefined stands for no record. */
  swap(id: string, expected: string | undefined, next: string | undefined): Promise<boolean>;
};
