// Errors and notes. A tab gathers them from its replies, and each is shown beside the field that it is about.

import { createContext, type VNode } from "preact";
import { useContext } from "preact/hooks";
import type { Reply } from "../library/calls";
import type { Message } from "../library/protocol";

export type Notice = Message & { isError: boolean };

export const TabNotices = createContext<Notice[]>([]);

/**
 * `places` gives the control for each field that has one. Any other notice stands with the result.
 */
export function gatherNotices(replies: Reply[], places: Record<string, string>): Notice[] {
  const notices = new Map<string, Notice>();
  const add = (said: Message, isError: boolean): void => {
    const field = said.field !== null && Object.hasOwn(places, said.field) ? places[said.field] : null;
    notices.set(`${field} ${said.text}`, { ...said, field, isError });
  };

  for (const { error, notes = [] } of replies) {
    if (error) {
      add(error, true);
    }
    for (const note of notes) {
      add(note, false);
    }
  }
  return [...notices.values()];
}

/** Fields whose controls have the same names. */
export function ownPlaces(...names: string[]): Record<string, string> {
  return Object.fromEntries(names.map((name) => [name, name]));
}

export function useNotices(control: string | null): Notice[] {
  return useContext(TabNotices).filter(({ field }) => field === control);
}

export function Notices({ about }: { about: string | null }): VNode {
  return (
    <div id={about ? `${about}-notices` : undefined} aria-live="polite">
      {useNotices(about).map(({ text, isError }) => (
        <p key={text} class={isError ? "error" : "note"}>
          {text}
        </p>
      ))}
    </div>
  );
}
