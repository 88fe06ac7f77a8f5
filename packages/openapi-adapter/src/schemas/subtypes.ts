import { type ApiDocument, ifReadable, isReference, pointerSteps } from "../document/references.ts";
import { type Json, listOf, memoize, recordOf, textOf } from "../values.ts";
import { branchesOf } from "./flatten.ts";

/** The name of the field that tells subtypes apart. Swagger 2.0 gives it directly. */
export const discriminatorOf = ({ discriminator }: Json) =>
  textOf(recordOf(discriminator).propertyName ?? discriminator);

/** Returns a function that gives a reference to each subtype of a schema, by the value of its discriminator. */
export function createSubtypeFinder(api: ApiDocument): (base: Json) => Map<string, string> {
  const prefix = api.root.definitions ? "#/definitions/" : "#/components/schemas/";
  const targetOf = (reference: string) => ifReadable(() => api.target(reference));
  const childrenIn = memoize((root: Json) => {
    const children = new Map<unknown, string[]>();
    for (const [name, schema] of Object.entries(recordOf(root.definitions ?? recordOf(root.components).schemas))) {
      for (const { $ref } of listOf(recordOf(schema).allOf).filter(isReference)) {
        const siblings = children.get(targetOf($ref)) ?? [];
        siblings.push(prefix + encodeURIComponent(name.replaceAll("~", "~0").replaceAll("/", "~1")));
        children.set(targetOf($ref), siblings);
      }
    }
    return children;
  });

  const descendantsOf = (base: Json): string[] => {
    const children = childrenIn(api.root);
    const found = new Set(children.get(base));
    // A set visits what is added while it is being walked.
    for (const reference of found) for (const child of children.get(targetOf(reference)) ?? []) found.add(child);
    return [...found];
  };

  return memoize((base: Json) => {
    const mapped = Object.entries(recordOf(recordOf(base.discriminator).mapping)).map(
      ([value, target]) => [value, textOf(target).includes("#") ? textOf(target) : prefix + textOf(target)] as const,
    );
    const named = new Set(mapped.map(([, reference]) => targetOf(reference)));
    const branches = branchesOf(base).flatMap((branch) => (isReference(branch) ? branch.$ref : []));
    const implied = (branches.length > 0 ? branches : descendantsOf(base))
      .filter((reference) => !named.has(targetOf(reference)))
      .map((reference) => {
        const own = recordOf(targetOf(reference));
        const value = own["x-ms-discriminator-value"] ?? own["x-discriminator-value"] ?? pointerSteps(reference).at(-1);
        return [textOf(value), reference] as const;
      });
    return new Map([...mapped, ...implied]);
  });
}
