// The page's end of a worker, for work that may be long.

import { type FromWorker, message, type ToWorker } from "./calls";
import { library } from "./referee";
import { heldLists } from "./word-lists";

declare const WORKER_SOURCE: string;

const script = URL.createObjectURL(new Blob([WORKER_SOURCE], { type: "text/javascript" }));

/** Works on one request at a time. */
export class Engine {
  #worker: Worker | null = null;
  #listsSent = new Set<string>();
  /** Set while a request is being worked on. */
  #listener: ((news: FromWorker) => void) | null = null;

  /** Drops any earlier request. */
  run(request: string, listener: (news: FromWorker) => void): void {
    this.stop();
    this.#worker ??= this.#start();
    this.#listener = listener;

    for (const [id, { file }] of heldLists) {
      if (request.includes(id) && !this.#listsSent.has(id)) {
        this.#listsSent.add(id);
        this.#send({ list: file });
      }
    }
    this.#send({ request });
  }

  /** A running solver hears no message, so its worker is ended. */
  stop(): void {
    if (this.#listener) {
      this.#worker?.terminate();
      this.#worker = null;
      this.#listener = null;
    }
  }

  #send(sent: ToWorker): void {
    this.#worker?.postMessage(sent);
  }

  #start(): Worker {
    const worker = new Worker(script);
    const receive = (news: FromWorker): void => {
      if (this.#worker === worker) {
        this.#receive(news);
      }
    };
    worker.onmessage = ({ data }: MessageEvent<FromWorker>) => receive(data);
    worker.onerror = () => {
      const error = message("The solver could not be started. Reload the page.");
      receive({ reply: { error }, isFinal: true, isFatal: true });
    };

    this.#listsSent.clear();
    worker.postMessage({ module: library } satisfies ToWorker);
    return worker;
  }

  #receive(news: FromWorker): void {
    const listener = this.#listener;
    if (news.isFatal) {
      this.stop();
    } else if (news.isFinal) {
      this.#listener = null;
    }
    listener?.(news);
  }
}
