// Small helpers for the page. Users' text only ever becomes text nodes.

export function element<Kind extends HTMLElement = HTMLElement>(id: string): Kind {
  return document.getElementById(id) as Kind;
}

export function make<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  properties: Partial<HTMLElementTagNameMap[Tag]>,
  ...children: (Node | string)[]
): HTMLElementTagNameMap[Tag] {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

export function counted(count: number, thing: string): string {
  return `${count} ${thing}${count === 1 ? "" : "s"}`;
}

export function sentence(text: string): string {
  return text.charAt(0).toUpperCase() + text.slice(1) + (/[.?]$/.test(text) ? "" : ".");
}

/** Shows SVG from the library, which has escaped its text. A shadow root keeps its styles to itself. */
export function showPicture(id: string, picture: string | undefined, description = ""): void {
  const host = element(id);
  const root = host.shadowRoot ?? host.attachShadow({ mode: "open" });
  const style = "<style>svg { display: block; width: var(--width, auto); height: auto; margin: auto; }</style>";
  root.innerHTML = picture ? style + picture : "";
  const svg = root.querySelector("svg");
  svg?.setAttribute("aria-label", description);
  host.style.setProperty("--natural", `${svg?.getAttribute("width")}px`);
  host.hidden = !picture;
}

export function download(name: string, text: string): void {
  const href = URL.createObjectURL(new Blob([text], { type: "application/octet-stream" }));
  make("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

export function randomSeed(): number {
  return Math.floor(Math.random() * 2 ** 32);
}
