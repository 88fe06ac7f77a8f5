// Node 20 cannot run TypeScript, and a worker thread gets neither its parent's loader nor its export conditions.
import { register } from "node:module";
import { register as registerTsx } from "tsx/esm/api";

const ADD_CONDITION = `export const resolve = (specifier, context, next) =>
  next(specifier, { ...context, conditions: ["@toolrail/source", ...context.conditions] });`;

/** Loads a worker's TypeScript when the packages run from source. @param {URL} url */
export async function loadSource(url) {
  register(`data:text/javascript,${encodeURIComponent(ADD_CONDITION)}`);
  registerTsx();
  await import(url.href);
}
