import { isRecord, type SchemaView } from "@toolrail/error-shape";
import { useId } from "preact/hooks";
import { Markdown } from "../markdown.tsx";
import { toText } from "../values.tsx";
import { isOnlyText, isStructured, type Typed, takesText } from "./arguments.ts";

const MAX_LISTED_FIELDS = 100;
const MAX_EXAMPLE_FIELDS = 5;
const MAX_DEPTH = 3;

type FieldProps = {
  name: string;
  view: SchemaView;
  isRequired: boolean;
  example: unknown;
  typed: Typed;
  error: string | undefined;
  onChange(typed: Typed): void;
  /** Enter in a field that does not hold JSON. */
  onEnter(): void;
};

const describe = (view: SchemaView) => view.schemas.find((schema) => schema.description)?.description;

export function Field({ name, view, isRequired, example, typed, error, onChange, onEnter }: FieldProps) {
  const id = useId();
  const options =
    view.options ?? (view.types.filter((type) => type !== "null").join() === "boolean" ? [true, false] : undefined);
  const isJson = !options && isStructured(view);
  const fixed = { null: "null", empty: '""', auto: undefined, text: undefined }[typed.mode];
  const control = {
    id,
    value: fixed ?? typed.text,
    disabled: fixed !== undefined,
    "aria-invalid": error !== undefined,
    "aria-describedby": `${id}-notes`,
    onInput: (event: Event) => onChange({ ...typed, text: (event.target as HTMLTextAreaElement).value }),
  };
  const keyDown = (event: KeyboardEvent) => {
    if (event.key !== "Enter" || event.shiftKey || event.isComposing || isJson) return;
    event.preventDefault();
    if (!event.repeat) onEnter();
  };
  const description = describe(view);
  return (
    <div class={isJson ? "field wide" : "field"}>
      <div class="field-head">
        <label for={id}>
          <code>{name}</code>{" "}
          <span class="quiet">{[!options && view.label(), isRequired && "required"].filter(Boolean).join(", ")}</span>
        </label>
        <Mode name={name} view={view} typed={typed} onChange={onChange} />
      </div>
      {options ? (
        <select {...control}>
          {[...new Set(["", ...options.map(toText), control.value])].map((option) => (
            <option key={option} value={option}>
              {option}
            </option>
          ))}
        </select>
      ) : (
        // An <input> would drop the line breaks of pasted text.
        <textarea {...control} rows={1} spellcheck={false} autocapitalize="off" onKeyDown={keyDown} />
      )}
      <div id={`${id}-notes`} class="quiet">
        {error && <p class="bad field-error">{error}</p>}
        {description && <Markdown text={description} />}
      </div>
      {isJson && <Shape view={view} example={example} />}
    </div>
  );
}

/** The choice of the values that typing cannot express. */
function Mode({ name, view, typed, onChange }: Pick<FieldProps, "name" | "view" | "typed" | "onChange">) {
  const isFree = takesText(view) && !view.options;
  const isNullable = view.options?.includes(null) ?? (view.types.length === 0 || view.types.includes("null"));
  const canBeEmpty = view.options?.includes("") ?? isFree;
  if (!canBeEmpty && !isNullable) return null;
  const change = (event: Event) =>
    onChange({ ...typed, mode: (event.target as HTMLSelectElement).value as Typed["mode"] });
  return (
    <select aria-label={`How to send ${name}`} value={typed.mode} onChange={change}>
      <option value="auto">as typed</option>
      {isFree && !isOnlyText(view) && <option value="text">as text</option>}
      {canBeEmpty && <option value="empty">empty text</option>}
      {isNullable && <option value="null">null</option>}
    </select>
  );
}

/** What belongs in a JSON box: an example, and each field with its type. */
function Shape({ view, example }: Pick<FieldProps, "view" | "example">) {
  const fields = listFields(view);
  const sample = fillIn(example, view);
  return (
    <>
      {(isRecord(sample) || Array.isArray(sample)) && (
        <p class="quiet">
          For example <code>{JSON.stringify(sample)}</code>
        </p>
      )}
      {fields.length > 0 && (
        <details open={fields.length <= 8} class="quiet">
          <summary>Fields</summary>
          <ul>
            {fields.map(({ path, view, isRequired }) => (
              <li key={path}>
                <code>{path}</code> {view.label()}
                {isRequired && ", required"}
                {describe(view) && (
                  <>
                    : <Markdown isInline text={describe(view) ?? ""} />
                  </>
                )}
              </li>
            ))}
          </ul>
        </details>
      )}
    </>
  );
}

/** Makes an example's placeholders readable. One that stands for an object shows the object's first fields. */
function fillIn(example: unknown, view: SchemaView): unknown {
  if (Array.isArray(example)) return example.map((item, index) => fillIn(item, view.child(index)));
  if (!isRecord(example)) return example;
  if (!example.$fill)
    return Object.fromEntries(Object.entries(example).map(([key, value]) => [key, fillIn(value, view.child(key))]));
  const keys = view.keys().slice(0, MAX_EXAMPLE_FIELDS);
  if (keys.length === 0) return `<${example.$fill}>`;
  return Object.fromEntries(keys.map((key) => [key, `<${view.child(key).label()}>`]));
}

/** The outer fields come first, so that the limit leaves out only inner ones. */
function listFields(root: SchemaView) {
  const found = [{ path: "", view: root, isRequired: false, depth: 0 }];
  for (const { path, view, depth } of found) {
    if (depth === MAX_DEPTH || found.length > MAX_LISTED_FIELDS) break;
    const [holder, prefix] = view.types.includes("array") ? [view.child(0), `${path}[].`] : [view, path && `${path}.`];
    const required = holder.schemas.flatMap((schema) => schema.required ?? []);
    for (const key of holder.keys())
      found.push({ path: prefix + key, view: holder.child(key), isRequired: required.includes(key), depth: depth + 1 });
  }
  return found.slice(1);
}
