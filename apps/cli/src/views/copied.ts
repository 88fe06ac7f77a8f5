import type { Copied } from "@toolrail/home";
import { paint, plural, type View } from "@toolrail/terminal";

export const copiedView: View<Copied> = ({ writes, grades, tasks, deliveries, conflicts }) => [
  paint("green", `Copied ${plural(writes, "write")}, ${plural(grades, "grade")} and ${plural(tasks, "task")}.`),
  ...(deliveries > 0 ? [`Webhook deliveries copied: ${deliveries}`] : []),
  ...conflicts.map((id) => paint("yellow", `Left out ${id}: another write in the database has its key.`)),
];
