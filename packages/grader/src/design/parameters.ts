import { viewSchema } from "@toolrail/error-shape";
import { isHttp, type Tool } from "@toolrail/schema-core";
import type { Finding } from "@toolrail/schema-core/catalog";
import { finding } from "../findings.ts";
import { listSome, normalize } from "../words.ts";

const MAX_PARAMETERS = 15;
const MAX_REQUIRED = 7;

const API_CREDENTIAL =
  /(?:apikey|apitoken|apisecret|accesstoken|authtoken|privatetoken|bearertoken)$|^(?:authorization|bearer|appkey|subscriptionkey)$/;
/** In a request body, these names may be ordinary content, such as a new user's password. */
const ANY_SECRET = /^(?:token|secret|password|passwd|clientsecret|secretkey)$/;
const NOT_A_CREDENTIAL = /pag(?:e|ing|ination)|continu|cursor|contract|address|symbol|\bid\b/i;

/** Whether a field of this name may hold a secret. */
export const isSecretName = (name: string) => API_CREDENTIAL.test(normalize(name)) || ANY_SECRET.test(normalize(name));

export function checkParameters({ input }: Tool): Finding[] {
  const view = viewSchema(input);
  const names = Object.keys(input.properties);
  const required = input.required?.length ?? 0;
  const bare = names.filter((name) => {
    const { options, schemas } = view.child(name);
    return !options && !schemas.some(({ description }) => description?.trim());
  });
  const findings = bare.length > 0 ? [finding("UNDOCUMENTED_PARAMETER", `Nothing describes ${listSome(bare)}`)] : [];
  if (names.length <= MAX_PARAMETERS && required <= MAX_REQUIRED) return findings;
  return [
    ...findings,
    finding("TOO_MANY_PARAMETERS", `It has ${names.length} parameters, ${required} of them required`),
  ];
}

export function checkCredentialArguments(tool: Tool): Finding[] {
  const outsideBody = new Set(isHttp(tool) ? tool.binding.parameters.map(({ argument }) => argument) : []);
  const names = Object.entries(tool.input.properties)
    .filter(([name, { type, description = "" }]) => {
      if (type === "boolean" || type === "integer") return false;
      const isContent = tool.effect !== "read" && !outsideBody.has(name);
      const isSecret = ANY_SECRET.test(normalize(name)) && !isContent && !NOT_A_CREDENTIAL.test(description);
      return isSecret || API_CREDENTIAL.test(normalize(name));
    })
    .map(([name]) => name);
  return names.length > 0
    ? [finding("CREDENTIAL_ARGUMENT", `The model must give a credential, as ${listSome(names)}`)]
    : [];
}

export function checkCredentialInUrl(tool: Tool): Finding[] {
  if (!isHttp(tool)) return [];
  const { auth, base_url, path, parameters } = tool.binding;
  const written = [...`${base_url} ${path}`.matchAll(/[?&]([\w-]+)=[^{&]/g)].map(([, name = ""]) => name);
  const pinned = parameters.filter(
    ({ argument, in: place }) => tool.concealed?.pins[argument] && ["path", "query"].includes(place),
  );
  const names = [
    ...auth.flatMap((each) => (each.type === "query" ? each.name : [])),
    ...[...written, ...pinned.map(({ name }) => name)].filter((name) => isSecretName(name) || name === "key"),
  ];
  return names.length > 0 ? [finding("CREDENTIAL_IN_URL", `A credential goes in the URL, as ${listSome(names)}`)] : [];
}
