// Which variables a sandboxed command gets. They are chosen by an allow-list, because a secret can have any name.
import { existsSync } from "node:fs";
import { delimiter, isAbsolute } from "node:path";

/** The run's own variables, and common settings that hold no secret. The sandbox's proxy needs the outer one's address. */
const SETTINGS =
  /^(TOOLRAIL_LOOP_\w+|(PYTHON)?PATH|PYTEST_ADDOPTS|LANG(UAGE)?|LC_\w+|TZ|TERM|(NO|FORCE)_COLOR|USER|LOGNAME|CI|NODE_ENV|DO_NOT_TRACK|GIT_(AUTHOR|COMMITTER)_\w+|(HTTPS?|ALL|NO)_PROXY)$/i;
/** Without these, programs keep their files in the sandbox's own home. */
const HOME_VARIABLES = /^(XDG_\w+_HOME|npm_config_cache)$/i;

/** Such a value, as in `JAVA_HOME`, gives no access, since the sandbox decides what can be read. */
const isPath = (value = "") => value.split(delimiter).every((path) => isAbsolute(path) && existsSync(path));

/** Keeps settings, paths, and the variables that `allowed` names. A name that ends in `*` is a prefix. */
export function sandboxEnvironment(inherited: NodeJS.ProcessEnv, allowed: string[]): NodeJS.ProcessEnv {
  const isAllowed = (name: string) =>
    allowed.some((each) => (each.endsWith("*") ? name.startsWith(each.slice(0, -1)) : name === each));
  return Object.fromEntries(
    Object.entries(inherited).filter(
      ([name, value]) => isAllowed(name) || SETTINGS.test(name) || (isPath(value) && !HOME_VARIABLES.test(name)),
    ),
  );
}
