import type { Disabled } from "@toolrail/schema-core";
import { listFileName } from "../read/lists.ts";
import type { Schema } from "../read/schema.ts";
import type { FlowMcpService } from "../settings.ts";
import { splitRoot } from "../site.ts";

/** What one tool needs of its schema. */
export type Needs = {
  /** The text of its hooks by name. Undefined if that is not known. */
  hooks: Record<string, string> | undefined;
  /** The absent lists that its parameters take their values from. */
  lists: string[];
  secrets: string[];
};

/** Why a tool cannot be called, whatever the environment holds. */
export function whyDisabled(schema: Schema, needs: Needs, service: FlowMcpService): Disabled | undefined {
  return (
    lacksLibrary(schema, needs) ?? lacksList(schema, needs) ?? lacksHooks(needs) ?? notPinned(schema, needs, service)
  );
}

const hasCode = ({ hooks }: Needs) => !hooks || Object.keys(hooks).length > 0;

// A model trusts `next_step`, so text from a schema is reduced to a plain name before it goes there.
const asName = (text: string) => text.replace(/[^\w@/.:-]/g, "").slice(0, 60);

function lacksLibrary({ main }: Schema, needs: Needs): Disabled | undefined {
  const imported = Object.values(needs.hooks ?? {})
    .join()
    .matchAll(/\bimport\s{0,9}\(\s{0,9}["']([^"']{1,60})["']/g);
  const libraries = new Set([...main.requiredLibraries, ...[...imported].map(([, name = ""]) => name)].map(asName));
  if (!hasCode(needs) || libraries.size === 0) return undefined;
  return {
    reason: `needs the ${libraries.size > 1 ? "libraries" : "library"} ${[...libraries].join(", ")}`,
    next_step: "Search for another tool: handlers run in a sandbox that has no libraries.",
  };
}

/** Some schemas declare a list and never read it: the word is then only in `main` and the usual parameter. */
function readsLists(source: string): boolean {
  return source.replace(/\(\s{0,9}\{\s{0,9}sharedLists\s{0,9}[,}]/, "").split("sharedLists").length > 2;
}

function lacksList({ missingLists, source }: Schema, needs: Needs): Disabled | undefined {
  const missing = missingLists.find(({ ref }) => (hasCode(needs) && readsLists(source)) || needs.lists.includes(ref));
  const [undeclared] = needs.lists;
  if (missing) {
    return {
      reason: `needs the list ${missing.ref} ${asName(missing.version)}`,
      next_step: `Ask a person to put that version at _lists/${listFileName(missing)} in the FlowMCP folder, and run toolrail refresh.`,
    };
  }
  if (!undeclared) return undefined;
  return { reason: `needs the list ${undeclared}`, next_step: "Ask a person to name it in the schema's sharedLists." };
}

function lacksHooks({ hooks }: Needs): Disabled | undefined {
  if (hooks) return undefined;
  return {
    reason: "its handlers cannot be loaded",
    next_step: "Ask a person to run toolrail check, and fix the schema.",
  };
}

/** A schema that has changed since it was added gets no new host, and no variable at a new host. */
function notPinned({ main }: Schema, { hooks, secrets }: Needs, service: FlowMcpService): Disabled | undefined {
  const { origin } = splitRoot(main.root);
  const { base_url, origins, server_params = {} } = service;
  const isAmong = (pinned: string[] | undefined) =>
    base_url || !origin || !pinned || pinned.some((each) => splitRoot(each).origin === origin);
  const review = (change: string) => `Ask a person to ${change} in the schema file, if they trust the schema with it.`;

  if (!origin && !base_url && !hooks?.executeRequest) {
    return { reason: "its root names no server", next_step: "Ask a person to set base_url in the schema file." };
  }
  if (!isAmong(origins))
    return { reason: `${origin} is not in origins`, next_step: review("add that origin to origins") };
  const unnamed = secrets.find((secret) => !Object.hasOwn(server_params, secret));
  if (unnamed) return { reason: `${unnamed} is not in server_params`, next_step: review("add it to server_params") };
  const moved = secrets.find((secret) => !isAmong(server_params[secret]?.origins));
  if (!moved) return undefined;
  return {
    reason: `${moved} may not go to ${origin}`,
    next_step: review("add that origin to its entry in server_params"),
  };
}
