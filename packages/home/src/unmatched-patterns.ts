import { nearest } from "@toolrail/error-shape";
import { matchesAny, type Policy, type Rule } from "@toolrail/gateway";
import { findMismatches, wholeInput } from "@toolrail/schema-core/calls";
import type { Parts } from "./parts.ts";

type List = [where: string, patterns: readonly string[] | undefined];
type Owned = [owner: string, policy: Policy | undefined];

/** Reports the patterns and rules in config.yaml that cannot match, since a mistyped `deny` silently restricts nothing. */
export async function findUnmatchedPatterns({ config, index }: Parts): Promise<string[]> {
  const { policy, selections, callers, oauth } = await config();
  const policies: Owned[] = [
    ["", policy],
    ...Object.entries(callers).map(([name, caller]): Owned => [` of the caller ${name}`, caller.policy]),
    [" of oauth", oauth?.policy],
  ];
  const lists = [
    ...policies.flatMap(patternLists),
    ...Object.entries(selections).map(([name, patterns]): List => [`the selection ${name}`, patterns]),
  ];
  const names = await index.names();
  const unmatched = lists.flatMap(([where, patterns = []]) =>
    patterns
      .filter((pattern) => !names.some((name) => matchesAny([pattern], name)))
      .map((pattern) => {
        const meant = nearest(pattern, names);
        return `${pattern} in ${where} matches no tool${meant ? `; did you mean ${meant}?` : ""}`;
      }),
  );

  async function checkRule(owner: string, { tool, when }: Rule): Promise<string[]> {
    const tools = await index.list({ accept: (name) => matchesAny([tool], name), limit: names.length });
    return findMismatches(when, tools.map(wholeInput)).map((problem) => `the rule${owner} for ${tool} ${problem}`);
  }
  const checked = policies.flatMap(([owner, each]) => each?.rules?.map((rule) => checkRule(owner, rule)) ?? []);
  return [...unmatched, ...(await Promise.all(checked)).flat()];
}

function patternLists([owner, policy]: Owned): List[] {
  const { confirm, rules, ...others } = policy ?? {};
  const lists = {
    ...others,
    confirm: confirm?.filter((pattern) => !/^(write|irreversible)$/i.test(pattern)),
    rules: rules?.map(({ tool }) => tool),
  };
  return Object.entries(lists).flatMap(([key, patterns]): List[] =>
    Array.isArray(patterns) ? [[key + owner, patterns]] : [],
  );
}
