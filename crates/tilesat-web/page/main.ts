// Wires up the tabs, the link and the Stop button.

import { element } from "./dom";
import { solver } from "./engine";
import type { View } from "./panel";
import { get, load, save } from "./state";
import { boardView } from "./views/board";
import { compilerView } from "./views/compiler";
import { handView } from "./views/hand";
import { namesView } from "./views/names";
import { proofsView } from "./views/proofs";

const views: Record<string, View> = {
  "hand-view": handView,
  "board-view": boardView,
  "names-view": namesView,
  "proofs-view": proofsView,
  "compiler-view": compilerView,
};

function showTab(): void {
  for (const id of Object.keys(views)) element(id).hidden = id !== `${get("tab")}-view`;
}

async function openLink(): Promise<void> {
  load();
  showTab();
  await Promise.all(Object.values(views).map((view) => view.restore()));
  document.body.dataset.ready = "true";
}

addEventListener("input", save);
addEventListener("hashchange", openLink);
element("tabs").onchange = showTab;
element("stop").onclick = () => solver.stop();
element("share").onclick = async () => {
  const copied = await navigator.clipboard?.writeText(location.href).then(
    () => true,
    () => false,
  );
  element("share-note").textContent = copied ? "Copied." : "Copy the address of this page.";
};
// Only a secure origin has service workers. Elsewhere the page works offline until it is reloaded.
navigator.serviceWorker?.register("offline.js").catch(() => {});
openLink();
