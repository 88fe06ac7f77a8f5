import { valueAt } from "@toolrail/error-shape";
import type { Exchange } from "./types.ts";

/**
 * Whether an error response shows that a GraphQL operation had begun to run. Some servers take their status from one
 * field's error, and so answer 401 or 404 after a mutation was applied.
 */
export function wasPartlyRun({ body }: Exchange): boolean {
  try {
    const { data, errors } = JSON.parse(body.toString());
    const hasResult = Object.values(data ?? {}).some((result) => result !== null);
    const paths = [errors].flat().map((error) => valueAt(error, ["path"]));
    return data !== undefined && paths.some((path) => Array.isArray(path) && (hasResult || path.length > 1));
  } catch {
    return false;
  }
}
