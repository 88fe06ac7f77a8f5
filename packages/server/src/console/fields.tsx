import { isPlaceholder, type SchemaView } from "@toolrail/error-shape";

/** What has been typed, by argument. An empty one is left out of the call. */
export type Typed = Record<string, string>;

type FieldProps = { name: string; view: SchemaView; isRequired: boolean; text: string; onChange(text: string): void };

const toText = (value: unknown) => (typeof value === "string" ? value : JSON.stringify(value));

export function Field({ name, view, isRequired, text, onChange }: FieldProps) {
  const options = view.options ?? (view.types.join() === "boolean" ? [true, false] : undefined);
  const isStructured = view.types.includes("object") || view.types.includes("array");
  const description = view.schemas.find((schema) => schema.description)?.description;
  const control = {
    id: `argument-${name}`,
    value: text,
    onInput: (event: Event) => onChange((event.target as HTMLInputElement).value),
  };
  return (
    <div class="field">
      <label for={control.id}>
        <code>{name}</code>{" "}
        <span class="quiet">{[!options && view.label(), isRequired && "required"].filter(Boolean).join(", ")}</span>
      </label>
      {options && (
        <select {...control}>
          {["", ...options.map(toText)].map((option) => (
            <option key={option}>{option}</option>
          ))}
        </select>
      )}
      {!options && (isStructured ? <textarea {...control} rows={3} placeholder="JSON" /> : <input {...control} />)}
      {description && <p class="quiet">{description.slice(0, 300)}</p>}
    </div>
  );
}

export function toArgs(typed: Typed, root: SchemaView): Record<string, unknown> {
  const given = Object.entries(typed).filter(([, text]) => text !== "");
  return Object.fromEntries(given.map(([name, text]) => [name, toValue(text, root.child(name))]));
}

/** JSON text and long integers go as text: the gateway reads those without rounding, and says what is wrong with the rest. */
function toValue(text: string, { options, types }: SchemaView): unknown {
  const option = options?.find((each) => toText(each) === text);
  if (option !== undefined) return option;
  const isParsedHere = types.length === 0 || /^\s*(true|false|null|-?[\d.]+)\s*$/.test(text);
  if (types.includes("string") || !isParsedHere || /\d{16}/.test(text)) return text;
  try {
    return JSON.parse(text);
  } catch {
    return text;
  }
}

export function toTyped(args: Record<string, unknown>): Typed {
  return Object.fromEntries(
    Object.entries(args).map(([name, value]) => [name, isPlaceholder(value) ? "" : toText(value)]),
  );
}
