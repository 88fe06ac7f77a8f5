import { clean, paint, type View } from "@toolrail/terminal";

export const replyView: View<unknown> = (data) => {
  if (data === undefined) return [paint("green", "Done.")];
  return [clean(typeof data === "string" ? data : JSON.stringify(data, null, 2))];
};
