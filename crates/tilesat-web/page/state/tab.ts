// One tab of the page: its state, the states that Undo leads to, and the work that the state asks for.
//
// Nothing starts or stops the solver by hand. After every change the tab works out its job from its
// state, and drops any work on another question. So a result cannot outlive its question.

import { type Ask, message, type Reply, type Value } from "../library/calls";
import { Engine } from "../library/engine";
import type { Message } from "../library/protocol";
import { type Fields, readState, writeState } from "./fields";
import { type Job, Work } from "./work";

const MOST_UNDO_STEPS = 300;

/** `asked` is the button whose question stands, or empty. */
export type TabState = { asked: string };

/** The states before and after the present one, the nearest last, each as in a link. */
export type Timeline = { past: string[]; present: string; future: string[] };

export type Remark = Message & { isComplaint: boolean };

/** Sends "change" whenever there is something new to draw. */
export const changes = new EventTarget();

export function announceChange(): void {
  changes.dispatchEvent(new Event("change"));
}

export class Tab<State extends TabState> {
  state: State;
  /** Rises when there is news that should be scrolled into view. */
  reveals = 0;

  #past: string[] = [];
  #future: string[] = [];
  /** The fields that the last step typed in. More of the same is no new step. */
  #typedIn = "";
  #remark: { about: State; remark: Remark } | null = null;
  #work: Work<State> | null = null;
  #engine = new Engine();

  constructor(
    readonly fields: Fields<State>,
    readonly jobOf: (state: State) => Job<State> | null,
  ) {
    this.state = readState(fields, new URLSearchParams());
  }

  /** Takes a step that Undo can take back. If that changes the question, it is no longer asked. */
  change(patch: Partial<State>): void {
    this.#step(patch, "");
  }

  /** The same for a key press. */
  type(patch: Partial<State>): void {
    this.#step(patch, Object.keys(patch).join());
  }

  /** The same for a button whose result is to be seen. Work that has ended starts again. */
  press(patch: Partial<State>): void {
    if (!this.isWorking) {
      this.#work = null;
    }
    this.reveals += 1;
    this.#step(patch, "");
  }

  /** Changes what is no step, and what no remark is about, such as a tool in hand. */
  amend(patch: Partial<State>): void {
    const { remark } = this;
    this.state = { ...this.state, ...patch };
    this.#remark = remark ? { about: this.state, remark } : null;
    announceChange();
  }

  get canUndo(): boolean {
    return this.#past.length > 0;
  }

  get canRedo(): boolean {
    return this.#future.length > 0;
  }

  undo(): void {
    this.#travel(this.#past, this.#future);
  }

  redo(): void {
    this.#travel(this.#future, this.#past);
  }

  /** Says something that is shown until the state next changes. */
  say(text: string): void {
    this.#setRemark({ ...message(text), isComplaint: false });
  }

  complain(complaint: Message): void {
    this.#setRemark({ ...complaint, isComplaint: true });
  }

  get remark(): Remark | undefined {
    return this.#remark?.about === this.state ? this.#remark.remark : undefined;
  }

  get isWorking(): boolean {
    return this.#work?.isRunning ?? false;
  }

  get hasFailed(): boolean {
    return this.#work?.reply.error !== undefined;
  }

  /** Whether Stop would give an answer. */
  get hasAnswerInHand(): boolean {
    return this.#work?.reply.value !== undefined;
  }

  /** The reply to the present question, if that is of this kind. While it is working, the best so far. */
  replySoFar<Name extends Ask>(ask: Name): Reply<Value<Name>> {
    return (this.#work?.job.ask === ask ? this.#work.reply : {}) as Reply<Value<Name>>;
  }

  /** The same, once the work has ended. */
  reply<Name extends Ask>(ask: Name): Reply<Value<Name>> {
    return this.isWorking ? {} : this.replySoFar(ask);
  }

  stop(): void {
    this.#work?.end();
  }

  /** Has the solver work on what the state asks, and on nothing else. */
  followState(): void {
    const job = this.jobOf(this.state);
    if (job?.question !== this.#work?.job.question) {
      this.#work?.drop();
      this.#work = job && new Work(job, this.#engine, () => this.#hearNews());
    }
  }

  get link(): URLSearchParams {
    return writeState(this.fields, this.state);
  }

  /** Takes its state from a link, as a step. The caller announces it. */
  open(link: URLSearchParams): void {
    this.#advanceTo(readState(this.fields, link), "");
  }

  get timeline(): Timeline {
    return { past: this.#past, present: String(this.link), future: this.#future };
  }

  set timeline({ past, present, future }: Timeline) {
    this.#past = past;
    this.#future = future;
    this.state = readState(this.fields, new URLSearchParams(present));
  }

  #step(patch: Partial<State>, typedIn: string): void {
    const next = { ...this.state, ...patch };
    if (!("asked" in patch) && this.jobOf(next)?.question !== this.jobOf(this.state)?.question) {
      next.asked = "";
    }
    this.#advanceTo(next, typedIn);
    announceChange();
  }

  #advanceTo(next: State, typedIn: string): void {
    const before = String(this.link);
    this.state = next;
    if (String(this.link) === before) {
      return;
    }

    if (!typedIn || typedIn !== this.#typedIn) {
      this.#past = [...this.#past, before].slice(-MOST_UNDO_STEPS);
    }
    this.#typedIn = typedIn;
    this.#future = [];
  }

  #travel(from: string[], to: string[]): void {
    const link = from.pop();
    if (link !== undefined) {
      to.push(String(this.link));
      this.state = readState(this.fields, new URLSearchParams(link));
      this.#typedIn = "";
      announceChange();
    }
  }

  #setRemark(remark: Remark): void {
    this.#remark = { about: this.state, remark };
    announceChange();
  }

  #hearNews(): void {
    const work = this.#work;
    if (!work || work.isRunning) {
      announceChange();
      return;
    }

    // Whoever has gone on typing must not have the page scroll away.
    if (this.state.asked && !this.#typedIn) {
      this.reveals += 1;
    }

    const { value, error } = work.reply;
    const wasStoppedEarly = value === undefined && !error;
    if (wasStoppedEarly) {
      this.amend({ asked: "" } as Partial<State>);
      this.say("Stopped, with no answer.");
      return;
    }

    const conclusion = error ? undefined : work.job.conclude?.(value);
    if (conclusion) {
      // What is typed next is a step of its own, so that Undo leads back to this result.
      this.#typedIn = "";
      this.state = { ...this.state, ...conclusion.patch };
    }
    if (conclusion?.remark) {
      this.say(conclusion.remark);
    } else {
      announceChange();
    }
  }
}
