// What every view has: a line of status, errors beside their fields, and work that can be stopped.

import { element, make, sentence } from "./dom";
import { Stopped, solver } from "./engine";
import type { Answer } from "./formats";
import type { Calls } from "./messages";
import type { PuzzleForm, Shown } from "./protocol";

/** One tab of the page. */
export type View = {
  /** Shows what the controls hold, as after a reload. */
  restore(): Promise<void>;
};

let jobs = 0;

/** Runs a request in the stoppable worker. If it is stopped with an answer in hand, that is its reply. */
export async function work<Ask extends keyof Calls>(ask: Ask, request: Calls[Ask][0]): Promise<Calls[Ask][1]> {
  const job = ++jobs;
  let best: Shown | undefined;
  solver.stop();
  element("progress").textContent = "Working…";
  element("working").hidden = false;
  try {
    return await solver.ask(ask, request, (news) => {
      best = news.best ?? best;
      const inHand = best ? "An answer is in hand; Stop takes it. " : "";
      if (news.progress) element("progress").textContent = `${inHand}Working on ${news.progress}`;
    });
  } catch (error) {
    if (error instanceof Stopped && best && job === jobs) return best as Calls[Ask][1];
    throw error;
  } finally {
    if (job === jobs) element("working").hidden = true;
  }
}

/** With an answer in hand, it stops looking for a better one after so many `seconds`. */
export async function solve(puzzle: PuzzleForm, seed = 0, seconds?: number): Promise<Shown> {
  const shown = await work("solve", { puzzle, seed, seconds });
  return seconds && shown.answer.verdict === "unknown" ? work("solve", { puzzle, seed }) : shown;
}

/** A fault of the user's in one field, worded as the library words them. */
export function complaint(name: string, text: string): Error {
  return new Error(`${name}: ${text}`);
}

export class Panel {
  readonly form: HTMLFormElement;

  /** `aliases` names the control to blame for a field that has none of its own name. */
  constructor(
    readonly id: string,
    readonly aliases: Record<string, string> = {},
  ) {
    this.form = element(id);
    this.form.onsubmit = (event) => event.preventDefault();
  }

  say(text: string, mood: "good" | "bad" | "plain" = "plain"): void {
    Object.assign(element(`${this.id}-status`), { textContent: text, className: `status ${mood}` });
  }

  /** Says why an answer is not a yes. */
  explain({ verdict, reason }: Answer, denial: string): void {
    this.say(`${verdict === "no" ? denial : "Undecided"}: ${reason}.`, "bad");
  }

  /** Has a button run `action`. */
  on(button: string, action: () => Promise<void>): void {
    element(button).onclick = () => this.attempt(action);
  }

  async attempt(action: () => Promise<void>): Promise<void> {
    for (const note of this.form.querySelectorAll(".error")) note.remove();
    for (const field of this.form.querySelectorAll("[aria-invalid]")) field.removeAttribute("aria-invalid");
    try {
      await action();
    } catch (error) {
      if (error instanceof Stopped) this.say("Stopped.");
      else this.#blame((error as Error).message);
    }
  }

  #blame(message: string): void {
    const [, name = "", line, text = message] = message.match(/^(\w+)(?::(\d+))?(?::\d+)?: (.*)/s) ?? [];
    const wanted = this.aliases[name] ?? name;
    const field = this.form.querySelector<HTMLElement>(
      `:is([name="${wanted}"], [id="${wanted}"]):not([type="hidden"])`,
    );
    if (!field) {
      this.say(sentence(text), "bad");
      return;
    }
    const place = line && field instanceof HTMLTextAreaElement ? `line ${line}: ` : "";
    const note = make("p", { className: "error", id: `${this.id}-error`, role: "alert" }, sentence(place + text));
    field.closest("label")?.after(note);
    field.closest("details")?.setAttribute("open", "");
    field.setAttribute("aria-invalid", "true");
    field.setAttribute("aria-describedby", note.id);
    this.say("");
    note.scrollIntoView({ block: "nearest" });
  }
}
