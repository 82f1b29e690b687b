// The library on the page's own thread, for what is quick: reading, judging and drawing. Since its
// replies come at once, the screen can be a plain function of the state.

import load, { call, read_words } from "../../bindings/tilesat_web.js";
import { type Arguments, type Ask, formOf, type ListFile, OUT_OF_ROOM, type Reply, type Value } from "./calls";
import type { ListRead } from "./protocol";

declare const LIBRARY_FILE: string;

/** One drawing of the screen asks the same few things several times. */
const REPLIES_KEPT = 32;

const recent = new Map<string, Reply>();

/** It stays in memory, so that a worker that was stopped can be replaced with no network. */
export let library: WebAssembly.Module;

async function fetchLibrary(cache: RequestCache): Promise<ArrayBuffer> {
  return (await fetch(LIBRARY_FILE, { cache })).arrayBuffer();
}

export async function loadLibrary(): Promise<void> {
  // The cache of a private window is too small for it, and fails if the offline copy is being made meanwhile.
  const bytes = await fetchLibrary("default").catch(() => fetchLibrary("no-store"));
  library = await WebAssembly.compile(bytes);
  await load({ module_or_path: library });
}

function guarded<Content>(run: () => string): Reply<Content> {
  try {
    return JSON.parse(run());
  } catch {
    return OUT_OF_ROOM;
  }
}

export function referee<Name extends Ask>(ask: Name, request: Arguments<Name>): Reply<Value<Name>> {
  const question = JSON.stringify({ ask, ...request });
  const reply = recent.get(question) ?? guarded(() => call(question));

  recent.delete(question);
  recent.set(question, reply);
  if (recent.size > REPLIES_KEPT) {
    const [oldest] = recent.keys();
    recent.delete(oldest);
  }
  return reply as Reply<Value<Name>>;
}

export function readList(file: ListFile): Reply<ListRead> {
  recent.clear();
  return guarded(() => read_words(formOf(file), file.bytes));
}
