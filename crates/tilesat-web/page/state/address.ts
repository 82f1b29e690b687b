// Keeps the address, the browser's history and the tabs in step.
//
// The link holds every tab's state. Changing tabs adds an entry to the history, and going back to one
// changes only the tab. Any other link is opened as a step that Undo can take back.

import { front, TAB_FIELD, type TabName } from "./navigation";
import { announceChange, type Timeline } from "./tab";

/** Version 2 added names, and dropped `laid`, which follows from `grid`. */
const LINK_VERSION = 2;
const SESSION_KEY = "tilesat session 1";
/** A solver's output can be longer than an address may be. A reload keeps it all the same. */
const LONGEST_LINKED_OUTPUT = 20_000;

// Safari throws after 100 changes of the address in 10 seconds, or in 30 in older versions.
const RATE_PERIOD_MS = 30_000;
const UNPACED_WRITES = 40;
const PACE_MS = 750;

export type LinkedTab = { link: URLSearchParams; timeline: Timeline; open(link: URLSearchParams): void };
type Session = { visit: number; addresses: string[]; timelines: Record<string, Timeline> };

export class Address {
  /** Whether the link that was opened last is of a later version of the page. */
  isTooNew = false;
  /** Marks the entries of the history that belong to the link that was opened last. */
  #visit = 0;
  /** A reload loads the address at which it began, and a delayed write may come before it ends. */
  #addressBefore = "";
  #writeTimes: number[] = [];
  #delayedWrite: number | undefined;

  constructor(readonly tabs: Record<TabName, LinkedTab>) {}

  start(): void {
    // If the session was left at this address, its states may be newer than the link.
    const session = this.#restoreSession();
    if (session?.addresses.includes(location.hash) && isReturn()) {
      this.#visit = session.visit;
      this.#takeTab();
    } else {
      this.#openLink();
    }

    addEventListener("popstate", () => {
      if (history.state?.visit === this.#visit) {
        this.#takeTab();
      } else {
        this.#openLink();
      }
      announceChange();
    });
    addEventListener("pagehide", () => this.#saveSession());
    // A phone may discard a hidden page with no further event.
    document.addEventListener("visibilitychange", () => this.#saveSession());
  }

  get hash(): string {
    const link = new URLSearchParams({ v: String(LINK_VERSION) });
    if (front.tab !== TAB_FIELD.initial) {
      link.set("tab", front.tab);
    }
    for (const [name, value] of Object.values(this.tabs).flatMap((tab) => [...tab.link])) {
      if (name !== "output" || value.length <= LONGEST_LINKED_OUTPUT) {
        link.set(name, value);
      }
    }
    return `#${link}`;
  }

  get url(): string {
    return new URL(this.hash, location.href).href;
  }

  goTo(tab: TabName): void {
    if (tab !== front.tab) {
      front.tab = tab;
      this.#write("pushState");
      announceChange();
    }
  }

  /** Writes the link into the address: at once, unless it has changed very often. */
  update(): void {
    const isCurrent = location.hash === this.hash && history.state?.visit === this.#visit;
    if (isCurrent || this.#delayedWrite !== undefined) {
      return;
    }

    this.#writeTimes = this.#writeTimes.filter((time) => time > Date.now() - RATE_PERIOD_MS);
    if (this.#writeTimes.length < UNPACED_WRITES) {
      this.#write("replaceState");
      return;
    }
    this.#delayedWrite = setTimeout(() => {
      this.#delayedWrite = undefined;
      this.#write("replaceState");
    }, PACE_MS);
  }

  #write(method: "pushState" | "replaceState"): void {
    this.#writeTimes.push(Date.now());
    this.#addressBefore = location.hash;
    try {
      history[method]({ visit: this.#visit }, "", this.hash);
    } catch {
      // The browser has had enough for now. The next change tries again.
    }
  }

  #takeTab(): void {
    front.tab = TAB_FIELD.read(linkInAddress().get("tab") ?? "");
  }

  #openLink(): void {
    const link = linkInAddress();
    this.isTooNew = Number(link.get("v")) > LINK_VERSION;
    this.#visit = Math.random() + 1;
    this.#takeTab();

    const laid = link.get("laid");
    if (laid && !link.has("tiles")) {
      link.set("tiles", laid);
    }
    for (const tab of Object.values(this.tabs)) {
      tab.open(link);
    }
  }

  #saveSession(): void {
    const timelines = Object.entries(this.tabs).map(([name, tab]): [string, Timeline] => [name, tab.timeline]);
    const withoutUndo = timelines.map(([name, { present }]) => [name, { past: [], present, future: [] }]);
    const addresses = [this.#addressBefore, location.hash];

    for (const kept of [timelines, withoutUndo]) {
      try {
        const session: Session = { visit: this.#visit, addresses, timelines: Object.fromEntries(kept) };
        sessionStorage.setItem(SESSION_KEY, JSON.stringify(session));
        return;
      } catch {
        // The storage is full or turned off. The link is left, which holds nearly all.
      }
    }
  }

  #restoreSession(): Session | null {
    try {
      const session: Session = JSON.parse(sessionStorage.getItem(SESSION_KEY) ?? "");
      for (const [name, tab] of Object.entries(this.tabs)) {
        tab.timeline = session.timelines[name];
      }
      return session;
    } catch {
      return null;
    }
  }
}

/** Whether the visitor came by a reload or through the history, and not by a link. */
function isReturn(): boolean {
  const [navigation] = performance.getEntriesByType("navigation") as PerformanceNavigationTiming[];
  return Boolean(history.state?.visit) || navigation?.type === "reload";
}

function linkInAddress(): URLSearchParams {
  return new URLSearchParams(location.hash.slice(1));
}
