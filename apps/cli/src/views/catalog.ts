import type { Added, Checked, Copied, Finding, Removed } from "@toolrail/home";
import type { Problem } from "@toolrail/schema-core";
import { formatProblem } from "@toolrail/schema-core/files";
import { credentialSource } from "@toolrail/schema-core/http";
import { clean, columns, paint, plural, type View } from "@toolrail/terminal";

const MAX_SHOWN = 7;
const COLOURS = { ok: "green", warning: "yellow", error: "red" } as const;

export const problemLine = (problem: Problem) =>
  `${paint(COLOURS[problem.severity], problem.severity)} ${clean(formatProblem(problem))}`;
export const fileLine = (verb: string) => (file: string) => paint("dim", `  ${verb} ${file}`);

/** Shortens a long list, since a folder can hold hundreds of namespaces. */
export const firstOf = (items: string[]) =>
  items.length > MAX_SHOWN ? [...items.slice(0, MAX_SHOWN - 1), `${items.length - MAX_SHOWN + 1} more`] : items;

export const addedView: View<Added> = ({
  tools,
  inferred_effects,
  namespace,
  wrote,
  replaced,
  credentials,
  env_file,
  saved,
  problems,
  problem_count,
}) => [
  paint("green", `Added ${plural(tools, "tool")} as ${firstOf(namespace.split(", ")).join(", ")}.`),
  ...firstOf(wrote).map(fileLine("wrote")),
  ...firstOf(replaced).map(fileLine("kept the old files in")),
  ...(inferred_effects > 0
    ? [
        `Inferred the effect of ${plural(inferred_effects, "tool")} from names and summaries: toolrail check lists them.`,
      ]
    : []),
  ...problems.map(problemLine),
  ...(problem_count > problems.length
    ? [
        `${problem_count - problems.length} more: toolrail check lists them; give it the folder to see the files left out`,
      ]
    : []),
  ...(saved
    ? [clean(`Saved the values of ${saved.variables.join(", ")} in ${saved.file}, and not in the catalog.`)]
    : []),
  ...credentials.map(({ variable, is_set, sent_to }) => {
    const where = `It will be sent only to ${sent_to.join(" and ") || "the base_url that you set"}.`;
    const source = credentialSource(variable);
    const login = `toolrail login ${namespace.includes(",") ? "NAMESPACE" : namespace}`;
    if (source === "login") return paint("yellow", `Run ${login} to get a credential. ${where}`);
    if (source === "command") return clean(`A command gives the credential. ${where}`);
    return is_set
      ? clean(`${variable} is set. ${where}`)
      : paint("yellow", `Set ${variable} in the environment or in ${env_file}. ${where}`);
  }),
  paint("cyan", `→ toolrail search "what you want to do"`),
];

export const removedView: View<Removed> = ({ namespace, tools, removed, kept_in }) => [
  paint("green", `Removed ${namespace} and its ${plural(tools, "tool")}.`),
  ...removed.map(fileLine("moved")),
  fileLine("to")(kept_in),
];

export const checkedView: View<Checked> = ({ tools, namespaces, problems, effects = [] }) => [
  ...(effects.length > 0 ? ["These effects were inferred. To change one, set effect in the schema file."] : []),
  ...columns(effects.map(({ tool, effect, reason }) => [`  ${tool}`, effect, paint("dim", clean(reason))])),
  ...problems.map(problemLine),
  paint("green", `${plural(tools, "tool")} in ${plural(namespaces.length, "namespace")}, no errors.`),
];

checkedView.ofError = ({ problems }) => (problems as Problem[] | undefined)?.map(problemLine);

export const findingsView: View<Finding[]> = (findings) =>
  columns(findings.map(({ status, check, message }) => [paint(COLOURS[status], status), check, clean(message)]));

findingsView.ofError = ({ findings }) => (findings ? findingsView(findings as Finding[], { ok: false }) : undefined);

export const copiedView: View<Copied> = ({ writes, grades, tasks, deliveries, connections, conflicts }) => [
  paint("green", `Copied ${plural(writes, "write")}, ${plural(grades, "grade")} and ${plural(tasks, "task")}.`),
  ...(deliveries > 0 ? [`Webhook deliveries copied: ${deliveries}`] : []),
  ...(connections > 0 ? [`Sign-ins and cookies moved: ${connections}`] : []),
  ...conflicts.map((id) => paint("yellow", `Left out ${id}: another write in the database has its key.`)),
];
