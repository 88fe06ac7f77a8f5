import { type SchemaView, viewSchema } from "@toolrail/error-shape";
import type { HttpTool } from "@toolrail/schema-core";
import { pathShape } from "@toolrail/schema-core/http";

type FindRoute = (method: string, shape: string) => HttpTool | undefined;

/**
 * If a write adds members to a list, removes one or replaces them all, returns the list's path and the operation that
 * does the opposite.
 */
export function findListInverse(tool: HttpTool, at: FindRoute): { shape: string; inverse: HttpTool } | undefined {
  const { method } = tool.binding;
  const own = pathShape(tool.binding);
  const isMember = own.endsWith("/{}");
  const shape = isMember ? own.slice(0, -"/{}".length) : own;
  if (shape.endsWith("/{}")) return undefined;
  const withList = (verb: string) => [at(verb, shape)].find((each) => each && sendsOnlyList(each));
  const findInverse = () => {
    if (isMember && method === "DELETE") {
      // An add that takes more, such as a role, could not put the member back as it was.
      const add = [at("PUT", own), at("POST", own)].find((each) => each && !each.binding.body);
      return add ?? withList("POST");
    }
    // A member that has an address to read is undone as an object.
    if (isMember) return method === "PATCH" || at("GET", own) ? undefined : at("DELETE", own);
    if (!sendsOnlyList(tool)) return undefined;
    if (method === "POST") return at("DELETE", `${shape}/{}`) ?? withList("DELETE");
    return method === "PUT" ? tool : method === "DELETE" ? withList("POST") : undefined;
  };
  const inverse = findInverse();
  return inverse && { shape, inverse };
}

/** Whether a body is a list of ids or names, or has such a list as its only field. */
function sendsOnlyList({ binding, input }: HttpTool): boolean {
  if (!binding.body) return false;
  const { argument } = binding.body;
  const body = argument ? viewSchema(input).child(argument) : viewSchema(input);
  const fields = body.keys().filter((key) => argument || !binding.parameters.some((each) => each.argument === key));
  const isList = (view: SchemaView) => view.types.includes("array") && !view.child(0).types.includes("object");
  return isList(body) || (fields.length === 1 && fields.every((field) => isList(body.child(field))));
}
