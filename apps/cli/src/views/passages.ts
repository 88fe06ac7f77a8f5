import type { Passage } from "@toolrail/schema-core/catalog";
import { clean, paint, type View } from "@toolrail/terminal";

export const passagesView: View<Passage[]> = (passages) =>
  passages.flatMap(({ file, lines, heading, score, text }) => [
    `${paint("bold", `${file}:${lines.join("-")}`)}  ${paint("dim", `${heading}  ${score}`)}`,
    clean(text).replace(/^/gm, "  "),
    "",
  ]);
