import { type ArgumentError, valueAt } from "./issue.ts";
import { nearest, splitWords } from "./nearest.ts";
import { isRecord, type SchemaView } from "./schema-view.ts";

/** Names for an object that only holds a call's arguments. Any other, such as `exclude`, says something about them. */
const WRAPPER = /^(args|arguments|params|parameters|input|body|request_?body|payload|data|json|path|query)$/i;
/** What other protocols call the object that holds a call's arguments. */
const PROTOCOL_WRAPPER = /^(arguments|params|parameters|input)$/;
const IDENTIFIER = /^(id|number|name|slug|key)$/;
/** With one of these, an identifier is that of another object than the call's own. */
const RELATION = /^(new|old|parent|child|source|target|destination|from|to|since|after|before|min|max|exclude|not)$/;

const isRequired = ({ schemas }: SchemaView, name: string) => schemas.some(({ required }) => required?.includes(name));

/** The declared name, not yet given, that an unknown key clearly stands for. */
export function intendedKey({ parent, path }: ArgumentError, owner: unknown): string | undefined {
  const typed = String(path.at(-1));
  const isFree = (name: string) => valueAt(owner, [name]) === undefined;
  const missing = parent.keys().filter((name) => isFree(name) && isRequired(parent, name));
  const synonyms = missing.filter((name) => isSynonym(splitWords(typed), splitWords(name)));
  const intended = nearest(typed, parent.keys()) ?? (synonyms.length === 1 ? synonyms[0] : undefined);
  return intended !== undefined && isFree(intended) ? intended : undefined;
}

/** `number` or `issue` for `issue_number`, and `repo_name` for `repo`. */
function isSynonym(typed: string[], declared: string[]): boolean {
  if (typed.at(-1) === "name" && typed.slice(0, -1).join() === declared.join()) return true;
  const [subject = "", last = ""] = declared;
  const isIdentifier = declared.length === 2 && IDENTIFIER.test(last) && !RELATION.test(subject);
  return isIdentifier && declared.includes(typed.join());
}

/** Moves an unknown key's value to where it clearly belongs in `owner`. Returns whether there was such a place. */
export function moveToIntendedPath(error: ArgumentError, owner: object): boolean {
  const { value, parent } = error;
  const key = String(error.path.at(-1));
  const isFree = (name: string) => parent.keys().includes(name) && !Object.hasOwn(owner, name);

  // Fields wrapped in an object, as in `{ body: { title } }`, where the arguments are flat.
  if (WRAPPER.test(key) && isRecord(value) && Object.keys(value).length > 0 && Object.keys(value).every(isFree)) {
    Object.assign(owner, value);
    return true;
  }
  const name = intendedKey(error, owner);
  if (name) return Reflect.set(owner, name, value);

  // A field given flat that belongs inside one object argument.
  const declaring = parent.keys().filter((each) => parent.child(each).keys().includes(key));
  const [holder, ...others] =
    declaring.length > 0 ? declaring : parent.keys().filter((each) => holdsTheRest(parent.child(each)));
  if (holder === undefined || others.length > 0) return false;
  const isNeededThere = isRequired(parent, holder) && isRequired(parent.child(holder), key);
  if (!WRAPPER.test(holder) && !holdsTheRest(parent.child(holder)) && !isNeededThere) return false;
  const held = valueAt(owner, [holder]) ?? {};
  const fields = declaring.length === 0 && PROTOCOL_WRAPPER.test(key) && isRecord(value) ? value : { [key]: value };
  const hasRoom = isRecord(held) && Object.keys(fields).every((field) => !Object.hasOwn(held, field));
  return hasRoom && Reflect.set(owner, holder, { ...held, ...fields });
}

const holdsTheRest = ({ schemas }: SchemaView) => schemas.some((schema) => schema["x-holds-the-rest"] === true);
