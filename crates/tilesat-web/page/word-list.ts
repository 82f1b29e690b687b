// The user's own word list. It is kept in the browser's storage, and never sent anywhere.

import { get, set } from "idb-keyval";
import { counted, element } from "./dom";
import { referee, solver } from "./engine";

const KEY = "tilesat word list 1";

type List = { name: string; bytes: Uint8Array };

async function use({ name, bytes }: List): Promise<void> {
  element("list-note").textContent = "";
  solver.stop();
  const [{ count, doubts }] = await Promise.all([referee, solver].map((engine) => engine.readWords(bytes)));
  element("list-note").textContent = [`${name}: ${counted(count, "word")}.`, ...doubts].join(" ");
}

export async function chooseList(file: File): Promise<void> {
  const list = { name: file.name, bytes: new Uint8Array(await file.arrayBuffer()) };
  await use(list);
  // Without storage, as in a private window, the list lasts until the page is reloaded.
  await set(KEY, list).catch(() => {});
}

export async function recallList(): Promise<void> {
  const list = await get<List>(KEY).catch(() => undefined);
  if (list) await use(list);
}
