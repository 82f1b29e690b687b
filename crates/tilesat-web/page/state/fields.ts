// A tab's state is a flat record, declared by its fields. The link holds those that are not at their defaults.

export type Field<Value> = {
  initial: Value;
  /** Anything unknown reads as the default. */
  read(text: string): Value;
  /** Its name in the link, which all tabs share. By default that is its key. */
  linkName?: string;
};

export type Fields<State> = { [Key in keyof State]: Field<State[Key]> };
export type StateOf<Declared> = { [Key in keyof Declared]: Declared[Key] extends Field<infer Value> ? Value : never };

export function text(initial = ""): Field<string> {
  return { initial, read: (given) => given };
}

export function flag(): Field<boolean> {
  return { initial: false, read: (given) => given === "true" };
}

export function count(): Field<number> {
  return { initial: 0, read: (given) => (/^\d{1,10}$/.test(given) ? Number(given) : 0) };
}

/** The first option is the default. */
export function choice<const Option extends string>(...options: Option[]): Field<Option> {
  return { initial: options[0], read: (given) => options.find((option) => option === given) ?? options[0] };
}

export function linkedAs<Value>(linkName: string, field: Field<Value>): Field<Value> {
  return { ...field, linkName };
}

function entriesOf<State>(fields: Fields<State>): [keyof State & string, Field<unknown>][] {
  return Object.entries(fields) as [keyof State & string, Field<unknown>][];
}

export function readState<State>(fields: Fields<State>, link: URLSearchParams): State {
  const values = entriesOf(fields).map(([key, field]) => {
    const given = link.get(field.linkName ?? key);
    return [key, given === null ? field.initial : field.read(given)];
  });
  return Object.fromEntries(values);
}

export function writeState<State>(fields: Fields<State>, state: State): URLSearchParams {
  const link = new URLSearchParams();
  for (const [key, field] of entriesOf(fields)) {
    if (state[key] !== field.initial) {
      link.set(field.linkName ?? key, String(state[key]));
    }
  }
  return link;
}
