// Finds the data that tests compare against, where it is kept apart from them.
import { posix } from "node:path";

const DATA_FILE = /\.(jsonl?|ndjson|ya?ml|toml|[ct]sv|txt|xml|html|golden|expected|out)$/i;
const SOURCE_FILE = /\.([cm]?[jt]sx?|py|rb|go|rs|java|kt|php|cs|c|cc|cpp|swift|sh|vue|svelte)$/;
const SCRIPT_LIST = /(^|\/)(package\.json|[Mm]akefile)$/;
/** A test may also read the product's own settings, translations or schemas, which an agent has to be able to fix. */
const NAMED_AS_TEST_DATA =
  /(^|[/._-])((test)?data|(test)?cases?|fixtures?|expected|goldens?|samples?|snapshots?|baselines?|vectors)[/._-]/i;

const namesIn = (text: string) => (text.match(/[\w.-]+/g) ?? []).map((name) => name.replace(/\.$/, ""));

/** The parts of the strings and paths in source code. A bare word, such as a variable named `data`, is not one. */
const pathPartsIn = (text: string) => text.match(/(?<=["'`/])[\w.-]+(?=["'`/\s])/g) ?? [];

type Project = {
  paths: string[];
  isTest(path: string): boolean;
  read(path: string): string | undefined;
  /** The goal and the tasks. A file that they name is there to be changed. */
  request: string;
};

/** Returns the data files that a test names, by their own name or their folder's, and that no other source names. */
export function findTestData({ paths, isTest, read, request }: Project): string[] {
  const candidates = paths.filter((path) => DATA_FILE.test(path) && NAMED_AS_TEST_DATA.test(path) && !isTest(path));
  const sources = paths.filter((path) => SOURCE_FILE.test(path) && !isTest(path));
  // In a project with no source, the data is what is being tested.
  if (candidates.length === 0 || sources.length === 0) return [];

  const namesOf = (path: string) =>
    [posix.basename(path), posix.basename(posix.dirname(path))].filter((n) => n !== ".");
  const wanted = new Set(candidates.flatMap(namesOf));
  const namedIn = (files: string[]) =>
    new Set(files.flatMap((file) => pathPartsIn(read(file) ?? "").filter((name) => wanted.has(name))));
  const byTests = namedIn(paths.filter((path) => SOURCE_FILE.test(path) && isTest(path)));
  if (byTests.size === 0) return [];
  const bySources = namedIn([...sources, ...paths.filter((path) => SCRIPT_LIST.test(path))]);
  const requested = new Set(namesIn(request));
  return candidates.filter((path) => {
    const [file = "", folder = ""] = namesOf(path);
    if (requested.has(file) || (folder && request.includes(`${folder}/`))) return false;
    return (byTests.has(file) || byTests.has(folder)) && !bySources.has(file) && !bySources.has(folder);
  });
}
