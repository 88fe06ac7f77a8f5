import type { Home } from "@toolrail/home";
import { ask, hasPerson, type Printable, requirePerson } from "@toolrail/terminal";
import type { Command } from "commander";
import { heldLines, type Reviewed, reviewedView } from "../views/changes.ts";
import { withHome } from "../with-home.ts";

export function addAcceptCommand(program: Command): void {
  program
    .command("accept")
    .description("show the changes that refresh has held, and let them take effect")
    .argument("[changes...]", "namespaces, tools or ids; with none, all are listed")
    .option("--yes", "do not show them and ask first")
    .action((names: string[], { yes }: { yes?: boolean }) => {
      requirePerson("accept");
      return withHome((home) => review(home, names, yes), reviewedView);
    });
}

async function review(home: Home, names: string[], yes = false): Promise<Printable<Reviewed>> {
  const all = await home.held();
  if (!all.ok) return all;
  const waiting = all.data ?? [];
  const named = (name: string) => waiting.filter(({ id, namespace, tool }) => [id, namespace, tool].includes(name));
  for (const name of names.filter((each) => named(each).length === 0)) {
    // A namespace with no held changes is fine. Any other unmatched name is a mistake, and `accept` reports it.
    const refused = (await home.held(name)).ok ? undefined : await home.accept([name]);
    if (refused && !refused.ok) return refused;
  }
  const held = names.length > 0 ? [...new Set(names.flatMap(named))] : waiting;
  const ids = held.map(({ id }) => id);

  const isAgreed = async () => {
    if (names.length === 0 || held.length === 0) return false;
    // An id identifies exact text that the user has seen. A namespace covers whatever is held now, so it needs a
    // prompt.
    return hasPerson() ? ask(`${heldLines(held).join("\n")}\nAccept?`) : names.every((name) => ids.includes(name));
  };
  if (!(yes || (await isAgreed()))) return { ok: true, data: { accepted: [], held } };
  const accepted = await home.accept(ids);
  return accepted.ok ? { ok: true, data: { accepted: held, held: [] } } : accepted;
}
