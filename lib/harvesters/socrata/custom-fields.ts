import { asObjects, asText } from "../shared/loose-json";

/** A portal's own fields, each named "Fieldset_Field-Name". Those that the mapping does not take are the `rest`. */
export class CustomFields {
  readonly #fields: { key: string; name: string; value: string }[];

  constructor(pairs: unknown) {
    this.#fields = asObjects(pairs).map((pair) => {
      const key = asText(pair.key) ?? "";
      return { key, name: key.slice(key.indexOf("_") + 1).toLowerCase(), value: asText(pair.value) ?? "" };
    });
  }

  /** Takes the first field of that name, if `read` makes something of it. */
  read<Value>(name: RegExp, read: (text: string) => Value | undefined): Value | undefined {
    const field = this.#fields.find((each) => each.value && name.test(each.name));
    const value = field && read(field.value);
    if (field && value !== undefined) this.#fields.splice(this.#fields.indexOf(field), 1);
    return value;
  }

  text(name: RegExp): string | undefined {
    return this.read(name, String);
  }

  rest(): Record<string, string> {
    return Object.fromEntries(this.#fields.map(({ key, value }) => [key, value]));
  }
}
