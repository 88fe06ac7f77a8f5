import { nearest } from "@toolrail/error-shape";
import { matchesAny, type Policy } from "@toolrail/gateway";
import type { Parts } from "./parts.ts";

type List = [where: string, patterns: readonly string[] | undefined];

/** Reports the patterns in config.yaml that match no tool, since a mistyped `deny` silently restricts nothing. */
export async function findUnmatchedPatterns({ config, index }: Parts): Promise<string[]> {
  const { policy, selections, callers, oauth } = await config();
  const lists = [
    ...patternLists(policy, ""),
    ...Object.entries(callers).flatMap(([name, caller]) => patternLists(caller.policy, ` of the caller ${name}`)),
    ...patternLists(oauth?.policy, " of oauth"),
    ...Object.entries(selections).map(([name, patterns]): List => [`the selection ${name}`, patterns]),
  ];
  const names = await index.names();
  return lists.flatMap(([where, patterns = []]) =>
    patterns
      .filter((pattern) => !names.some((name) => matchesAny([pattern], name)))
      .map((pattern) => {
        const meant = nearest(pattern, names);
        return `${pattern} in ${where} matches no tool${meant ? `; did you mean ${meant}?` : ""}`;
      }),
  );
}

function patternLists(policy: Policy | undefined, owner: string): List[] {
  const { read_only: _, min_grade: __, confirm, ...others } = policy ?? {};
  const lists = { ...others, confirm: confirm?.filter((pattern) => !/^write$/i.test(pattern)) };
  return Object.entries(lists).map(([key, patterns]) => [key + owner, patterns]);
}
