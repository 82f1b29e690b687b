// The page's end of a worker.

import type { Calls, FromWorker, ToWorker } from "./messages";
import type { ListRead, News } from "./protocol";

declare const WORKER_SOURCE: string;

// Both stay in memory, so that a worker that was stopped can be replaced with no network.
const script = URL.createObjectURL(new Blob([WORKER_SOURCE], { type: "text/javascript" }));
const module = fetch("tilesat.wasm")
  .then((response) => response.arrayBuffer())
  .then(WebAssembly.compile);

/** What a request fails with when it is stopped. */
export class Stopped extends Error {}

type Waiting = { resolve: (value: never) => void; reject: (error: Error) => void; listener?: (news: News) => void };

/** Answers requests in order. */
export class Engine {
  #worker: Promise<Worker> | null = null;
  #waiting: Waiting[] = [];
  #words: Uint8Array | null = null;

  ask<Ask extends keyof Calls>(
    ask: Ask,
    request: Calls[Ask][0],
    listener?: (news: News) => void,
  ): Promise<Calls[Ask][1]> {
    return this.#send({ request: JSON.stringify({ ask, ...request }) }, listener);
  }

  readWords(words: Uint8Array): Promise<ListRead> {
    const read = this.#send<ListRead>({ words });
    this.#words = words;
    return read;
  }

  /** A running solver hears no message, so its worker is ended. */
  stop(reason: Error = new Stopped()): void {
    if (this.#waiting.length === 0) return;
    this.#worker?.then((worker) => worker.terminate()).catch(() => {});
    this.#worker = null;
    for (const { reject } of this.#waiting.splice(0)) reject(reason);
  }

  #send<Reply>(message: ToWorker, listener?: (news: News) => void): Promise<Reply> {
    const worker = this.#worker ?? this.#start();
    worker.then(
      (started) => started.postMessage(message),
      () => this.stop(new Error("The solver could not be loaded. Check the connection, and reload the page.")),
    );
    return new Promise((resolve, reject) => this.#waiting.push({ resolve, reject, listener }));
  }

  #start(): Promise<Worker> {
    const starting: Promise<Worker> = module.then((compiled) => {
      const worker = new Worker(script);
      worker.onmessage = ({ data }: MessageEvent<FromWorker>) => this.#worker === starting && this.#receive(data);
      worker.postMessage({ module: compiled });
      return worker;
    });
    this.#worker = starting;
    // A list that cannot be read was reported when it was chosen.
    if (this.#words) this.#send({ words: this.#words }).catch(() => {});
    return starting;
  }

  #receive(message: FromWorker): void {
    if ("value" in message) this.#waiting.shift()?.resolve(message.value as never);
    else if (!("error" in message)) this.#waiting[0]?.listener?.(message);
    else if (message.isFatal) this.stop(new Error(message.error));
    else this.#waiting.shift()?.reject(new Error(message.error));
  }
}

/** For work that may be long, and can be stopped. */
export const solver = new Engine();
/** For drawing and for the rules, which must not wait for that. */
export const referee = new Engine();
