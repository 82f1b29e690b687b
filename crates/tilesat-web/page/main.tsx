// Starts the page. After every change the work, the address and the screen all follow the state.

import { render } from "preact";
import { App } from "./app";
import { loadLibrary } from "./library/referee";
import { recallList } from "./library/word-lists";
import { Address } from "./state/address";
import { announceChange, changes } from "./state/tab";
import { boardTab } from "./tabs/board/state";
import { crosswordTab } from "./tabs/crosswords/state";
import { proofTab } from "./tabs/proofs/state";
import { satTab } from "./tabs/sat/state";
import { tilesTab } from "./tabs/tiles/state";

const TABS = { hand: tilesTab, board: boardTab, names: crosswordTab, proofs: proofTab, compiler: satTab };

async function start(): Promise<void> {
  const root = document.getElementById("page") as HTMLElement;
  try {
    await loadLibrary();
  } catch {
    root.textContent = "The solver could not be loaded. Check the connection, and reload the page.";
    return;
  }
  await recallList();

  const address = new Address(TABS);
  address.start();
  changes.addEventListener("change", () => {
    for (const tab of Object.values(TABS)) {
      tab.followState();
    }
    address.update();
    render(<App address={address} />, root);
  });

  root.replaceChildren();
  announceChange();
  document.body.dataset.ready = "true";

  // Only a secure origin has service workers. Elsewhere the page works offline until it is reloaded.
  navigator.serviceWorker?.register("offline.js").catch(() => {});
}

start();
