import { stampOf } from "@toolrail/index";

/** Returns a function that checks `files` and gives the result of `read`. It reads again only if one has changed. */
export function liveFiles<Value>(files: readonly string[], read: () => Value): () => Value {
  let last: { stamp: string; value: Value } | undefined;
  return () => {
    const stamp = stampOf(files);
    if (last?.stamp !== stamp) last = { stamp, value: read() };
    return last.value;
  };
}
