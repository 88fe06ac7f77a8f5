import type { Main } from "./format.ts";

/** `{{NAME}}` or `{{SERVER_PARAM:NAME}}`, capturing the name. */
export const PLACEHOLDER = /\{\{ ?(?:SERVER_PARAM:)?(\w+) ?\}\}/g;

/** A schema's server parameters: those that it lists, spells as such, or puts in a header. */
export function secretsOf({ requiredServerParams, root, headers, tools }: Main): string[] {
  const spelled = JSON.stringify([root, tools]).matchAll(/\{\{ ?SERVER_PARAM:([A-Za-z_]\w*) ?\}\}/g);
  const inHeaders = JSON.stringify(headers).matchAll(PLACEHOLDER);
  const names = [...spelled, ...inHeaders]
    .map(([, name = ""]) => name)
    .filter((name) => /^(?!USER_PARAM$|\d)/.test(name));
  return [...new Set([...requiredServerParams, ...names])];
}

/** The inputs that a parameter's value names. `{{USER_PARAM}}` is the one named by its key. */
export function inputNamesIn(value: string, key: string, secrets: string[]): string[] {
  const names = [...value.matchAll(PLACEHOLDER)].map(([, name = ""]) => name).filter((name) => !secrets.includes(name));
  return [...new Set(names.map((name) => (name === "USER_PARAM" ? key : name)))];
}
