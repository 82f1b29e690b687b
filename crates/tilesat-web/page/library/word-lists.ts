// The user's own word lists. The latest is kept in the browser's storage, and none is sent anywhere.

import { get, set } from "idb-keyval";
import type { ListFile, Reply } from "./calls";
import type { ListRead, Message } from "./protocol";
import { readList } from "./referee";

const STORAGE_KEY = "tilesat word list 1";

export type HeldList = ListRead & { file: ListFile; notes: Message[] };

/** By id, the latest last. Earlier ones stay for as long as Undo can lead back to them. */
export const heldLists = new Map<string, HeldList>();

export function latestList(): HeldList | undefined {
  return [...heldLists.values()].at(-1);
}

function hold(file: ListFile): Reply<ListRead> {
  const reply = readList(file);
  if (reply.value) {
    heldLists.delete(reply.value.id);
    heldLists.set(reply.value.id, { ...reply.value, file, notes: reply.notes ?? [] });
  }
  return reply;
}

/** A list that is refused changes nothing. */
export async function chooseList(file: ListFile): Promise<Reply<ListRead>> {
  const reply = hold(file);
  if (reply.value) {
    // Without storage, as in a private window, the list lasts until the page is reloaded.
    await set(STORAGE_KEY, file).catch(() => {});
  }
  return reply;
}

export async function recallList(): Promise<void> {
  try {
    const stored = await get<Pick<ListFile, "name" | "bytes">>(STORAGE_KEY);
    if (stored) {
      hold({ layout: "", column: "", ...stored });
    }
  } catch {
    // The browser has no storage, and so no list.
  }
}
