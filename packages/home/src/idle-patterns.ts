import { nearest } from "@toolrail/error-shape";
import { matchesAny, type Policy } from "@toolrail/gateway";
import type { Parts } from "./parts.ts";

type List = [where: string, patterns: readonly string[] | undefined];

/** Says which patterns in config.yaml match no tool. A mistyped `deny` restricts nothing, and nothing else shows it. */
export async function idlePatterns({ config, index }: Parts): Promise<string[]> {
  const { policy, selections, callers, oauth } = await config();
  const lists = [
    ...listsIn(policy, ""),
    ...Object.entries(callers).flatMap(([name, caller]) => listsIn(caller.policy, ` of the caller ${name}`)),
    ...listsIn(oauth?.policy, " of oauth"),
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

function listsIn(policy: Policy | undefined, owner: string): List[] {
  const { read_only: _, min_grade: __, confirm, ...others } = policy ?? {};
  const lists = { ...others, confirm: confirm?.filter((pattern) => !/^write$/i.test(pattern)) };
  return Object.entries(lists).map(([key, patterns]) => [key + owner, patterns]);
}
