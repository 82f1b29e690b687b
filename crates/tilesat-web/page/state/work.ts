// The solver's work on one question. A tab keeps it only for as long as that is its question.

import type { Arguments, Ask, Reply, Value } from "../library/calls";
import type { Engine } from "../library/engine";

/** What a reply adds to the state, and a sentence that holds only of the state that results. */
export type Conclusion<State> = { patch: Partial<State>; remark?: string };

type JobOptions<State, Content> = {
  /** Once there is an answer, the seconds spent on a better one. */
  patience?: number;
  /** Without a conclusion, the reply is shown as it is. */
  conclude?(value: Content): Conclusion<State> | undefined;
};

export type Job<State> = JobOptions<State, unknown> & { ask: Ask; question: string };

export function job<State, Name extends Ask>(
  ask: Name,
  request: Arguments<Name>,
  options: JobOptions<State, Value<Name>> = {},
): Job<State> {
  return { ...options, ask, question: JSON.stringify({ ask, ...request }) };
}

export class Work<State> {
  /** While it runs, the best so far. */
  reply: Reply = {};
  isRunning = true;
  #deadline: number | undefined;

  /** `onNews` is called when `reply` or `isRunning` changes, unless the work has been dropped. */
  constructor(
    readonly job: Job<State>,
    readonly engine: Engine,
    readonly onNews: () => void,
  ) {
    engine.run(job.question, ({ reply, isFinal }) => {
      this.reply = reply;
      if (isFinal) {
        this.end();
        return;
      }

      if (job.patience !== undefined) {
        this.#deadline ??= setTimeout(() => this.end(), 1000 * job.patience);
      }
      onNews();
    });
  }

  /** Ends it with the reply that it has. */
  end(): void {
    this.drop();
    this.onNews();
  }

  drop(): void {
    if (this.isRunning) {
      this.isRunning = false;
      clearTimeout(this.#deadline);
      this.engine.stop();
    }
  }
}
