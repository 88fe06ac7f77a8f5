import { stampOf } from "@toolrail/index";

/** Gives what `read` makes of `files`, and calls it again only after one of them has changed. */
export function liveFiles<Value>(files: readonly string[], read: () => Value): () => Value {
  let last: { stamp: string; value: Value } | undefined;
  return () => {
    const stamp = stampOf(files);
    if (last?.stamp !== stamp) last = { stamp, value: read() };
    return last.value;
  };
}
