// Runs the library off the page's thread.

import load, { call, read_words } from "../../bindings/tilesat_web.js";
import { type FromWorker, formOf, OUT_OF_ROOM, type ToWorker } from "./calls";

let loading: Promise<unknown> = Promise.resolve();

function send(json: string, isFinal: boolean): void {
  postMessage({ reply: JSON.parse(json), isFinal } satisfies FromWorker);
}

self.onmessage = async ({ data }: MessageEvent<ToWorker>): Promise<void> => {
  if ("module" in data) {
    loading = load({ module_or_path: data.module });
    return;
  }

  try {
    await loading;
    if ("list" in data) {
      read_words(formOf(data.list), data.list.bytes);
    } else {
      const reply = call(data.request, (soFar: string) => send(soFar, false));
      send(reply, true);
    }
  } catch {
    postMessage({ reply: OUT_OF_ROOM, isFinal: true, isFatal: true } satisfies FromWorker);
  }
};
