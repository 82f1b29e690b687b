// Runs the library off the page's thread. Every message but the first gets one reply.

import load, { call, read_words } from "../bindings/tilesat_web.js";
import type { ToWorker } from "./messages";

/** Milliseconds between two reports of progress. */
const PACE = 100;

let loading: Promise<unknown> = Promise.resolve();
let lastProgress = 0;

function relay(news: string): void {
  const isProgress = news.startsWith('{"progress"');
  if (isProgress && performance.now() < lastProgress + PACE) return;
  if (isProgress) lastProgress = performance.now();
  postMessage(JSON.parse(news));
}

self.onmessage = async ({ data }: MessageEvent<ToWorker>) => {
  if ("module" in data) {
    loading = load({ module_or_path: data.module });
    return;
  }
  try {
    await loading;
    postMessage(JSON.parse("words" in data ? read_words(data.words) : call(data.request, relay)));
  } catch {
    postMessage({ error: "This is more than the browser has room for. Try a smaller puzzle.", isFatal: true });
  }
};
