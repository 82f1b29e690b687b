// What every tab has: a heading with Undo, and a place for its result.

import type { ComponentChildren, VNode } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import type { Reply } from "../library/calls";
import type { Finding } from "../library/protocol";
import type { Tab, TabState } from "../state/tab";
import { Button } from "./controls";
import { gatherNotices, Notices, TabNotices } from "./notices";

type PanelProps<State extends TabState> = {
  tab: Tab<State>;
  id: string;
  heading: string;
  /** Their errors and notes are shown. */
  replies: Reply[];
  /** The control beside which each field's notices stand. */
  places: Record<string, string>;
  children: ComponentChildren;
};

export function Panel<State extends TabState>({
  tab,
  id,
  heading,
  replies,
  places,
  children,
}: PanelProps<State>): VNode {
  const complaint = tab.remark?.isComplaint ? tab.remark : undefined;
  const notices = gatherNotices([...replies, { error: complaint }], places);

  return (
    <section id={`${id}-view`} aria-busy={tab.isWorking}>
      <div class="heading">
        <h2>{heading}</h2>
        <Button isOff={!tab.canUndo} onPress={() => tab.undo()}>
          Undo
        </Button>
        <Button isOff={!tab.canRedo} onPress={() => tab.redo()}>
          Redo
        </Button>
      </div>
      <TabNotices.Provider value={notices}>{children}</TabNotices.Provider>
      {tab.isWorking && (
        <div id="working">
          <span>{tab.hasAnswerInHand ? "Working. Stop takes what is found so far." : "Working…"}</span>
          <Button isMain onPress={() => tab.stop()}>
            Stop
          </Button>
        </div>
      )}
    </section>
  );
}

export type Standing = { text: string; mood?: "good" | "bad" };

/** `denial` says what a `no` means here. */
export function refusal({ verdict, reason }: Finding, denial: string): Standing {
  return { text: `${verdict === "no" ? denial : "This is left undecided"}: ${reason}.`, mood: "bad" };
}

type ResultProps<State extends TabState> = {
  tab: Tab<State>;
  standing: Standing;
  /** What must not shift when the line grows longer. */
  above?: ComponentChildren;
  children?: ComponentChildren;
};

/** The line that says how things stand, and what goes with it. It scrolls into view when there is news. */
export function Result<State extends TabState>({ tab, standing, above, children }: ResultProps<State>): VNode {
  const place = useRef<HTMLDivElement>(null);
  const seen = useRef(tab.reveals);

  useLayoutEffect(() => {
    if (seen.current !== tab.reveals) {
      seen.current = tab.reveals;
      // If the whole is higher than the screen, the line matters most, unless the work has failed.
      const error = standing.text && !tab.hasFailed ? null : document.querySelector(".error");
      place.current?.scrollIntoView({ block: "nearest" });
      (error ?? place.current?.querySelector(".status"))?.scrollIntoView({ block: "nearest" });
    }
  });

  const remark = tab.remark?.isComplaint ? undefined : tab.remark?.text;
  return (
    <div ref={place} class="result">
      {above}
      <p class={`status ${standing.mood ?? ""}`} role="status">
        {[standing.text, remark].filter(Boolean).join(" ")}
      </p>
      <Notices about={null} />
      {children}
    </div>
  );
}
