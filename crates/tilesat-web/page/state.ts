// All that the page knows is the values of its named controls, and those that differ from their defaults are in its link.

/** Rises if a name changes its meaning, so that older links can still be read. */
const LINK_VERSION = "1";

type Control = HTMLInputElement | HTMLTextAreaElement | HTMLSelectElement;

function controls(name?: string): Control[] {
  return [...document.querySelectorAll<Control>(name ? `form [name="${name}"]` : "form [name]")];
}

function isToggle(control: Control): control is HTMLInputElement {
  return control.type === "radio" || control.type === "checkbox";
}

/** The value of a control, or of the checked one of a group. */
export function get(name: string): string {
  return controls(name).find((control) => !isToggle(control) || control.checked)?.value ?? "";
}

const defaults = new Map(controls().map(({ name }) => [name, get(name)]));

function put(name: string, value: string): void {
  const group = controls(name);
  const isOffered = group[0].type !== "radio" || group.some((control) => control.value === value);
  for (const control of group) {
    if (isToggle(control)) control.checked = control.value === (isOffered ? value : defaults.get(name));
    else control.value = value;
  }
}

export function set(values: Record<string, string>): void {
  for (const [name, value] of Object.entries(values)) put(name, value);
  save();
}

export function save(): void {
  const changed = [...defaults].filter(([name, usual]) => get(name) !== usual).map(([name]) => [name, get(name)]);
  history.replaceState(history.state, "", `#${new URLSearchParams([["v", LINK_VERSION], ...changed])}`);
}

export function load(): void {
  const linked = new URLSearchParams(location.hash.slice(1));
  for (const [name, usual] of defaults) put(name, linked.get(name) ?? usual);
}

/** The values that are not blank, by name. */
export function filled(...names: string[]): Record<string, string> {
  return Object.fromEntries(names.map((name) => [name, get(name).trim()]).filter(([, value]) => value));
}
