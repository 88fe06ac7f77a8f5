import type { Auth } from "@toolrail/schema-core";
import { textOf } from "../values.ts";
import type { Input } from "./parameters.ts";

const CREDENTIAL_NAME = /^x?(((access|auth|oauth|api|bearer|private)?token)|(api)?key)$/;
const CREDENTIAL_DESCRIPTION =
  /^(your |the |an? )?(valid |personal |current )?(auth(entication|orization)?|oauth ?2?(\.0)?|api|access|bearer) (access )?(token|key)( for (authentication|the current user))?\s*([.,:(]|$)/i;

const plain = (name: string) => name.toLowerCase().replace(/[^a-z]/g, "");

/**
 * Whether an input only repeats the credential that `auth` already sends. A token that the operation acts on, such as
 * one to revoke or one for another service, is described otherwise and stays an argument.
 */
export function carriesCredential({ name, in: place, schema }: Input, auth: Auth[]): boolean {
  if (auth.length === 0 || place === "path" || !CREDENTIAL_NAME.test(plain(name))) return false;
  const description = textOf(schema.description);
  if (place === "body") return CREDENTIAL_DESCRIPTION.test(description) && /\bauth(enticat|oriz)/i.test(description);
  if (description) return CREDENTIAL_DESCRIPTION.test(description);
  // A bare `token` in a query is as likely to be a cursor or a confirmation code.
  return place === "header" ? plain(name).endsWith("token") : /^(access|oauth)token$/.test(plain(name));
}
