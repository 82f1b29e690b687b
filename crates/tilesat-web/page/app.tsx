// The whole page, as a function of the state.

import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { Button, Buttons, Choice } from "./parts/controls";
import { Isolated } from "./parts/isolated";
import type { Address } from "./state/address";
import { front, type TabName } from "./state/navigation";
import { BoardView } from "./tabs/board/view";
import { CrosswordsView, worksheet } from "./tabs/crosswords/view";
import { ProofsView } from "./tabs/proofs/view";
import { SatView } from "./tabs/sat/view";
import { TilesView } from "./tabs/tiles/view";

const VIEWS: Record<TabName, { label: string; View: () => VNode }> = {
  hand: { label: "Tiles", View: TilesView },
  board: { label: "2048", View: BoardView },
  names: { label: "Crosswords", View: CrosswordsView },
  proofs: { label: "Proofs", View: ProofsView },
  compiler: { label: "SAT", View: SatView },
};

export function App({ address }: { address: Address }): VNode {
  const { View } = VIEWS[front.tab];
  const options = Object.entries(VIEWS).map(([name, { label }]): [TabName, string] => [name as TabName, label]);
  // The sheet is part of the page, and takes its place in print. Some phones cannot print a frame alone.
  const sheet = front.tab === "names" ? worksheet() : undefined;

  return (
    <>
      <div id="screen" class={sheet ? "unprinted" : ""}>
        <header>
          <h1>tilesat</h1>
          <Choice
            name="tab"
            label="Part of the page"
            value={front.tab}
            options={options}
            onChoose={(tab) => address.goTo(tab)}
          />
        </header>
        {address.isTooNew && <p class="note">This link was made by a newer page, so some of it may be missing here.</p>}
        <main>
          <View />
        </main>
        <footer>
          <Sharing url={address.url} />
          <p>
            Everything runs on your device. The words are from Wordnik and SCOWL.{" "}
            <a href="licences.txt">Licences and notices</a>
          </p>
        </footer>
      </div>
      {sheet && <Isolated id="sheet" markup={sheet} />}
    </>
  );
}

function Sharing({ url }: { url: string }): VNode {
  const [attempt, setAttempt] = useState({ url: "", report: "" });

  const copy = async (): Promise<void> => {
    try {
      await navigator.clipboard.writeText(url);
      setAttempt({ url, report: "Copied." });
    } catch {
      setAttempt({ url, report: "Copy the address of this page." });
    }
  };

  return (
    <>
      <Buttons>
        <Button onPress={copy}>Copy a link to this puzzle</Button>
      </Buttons>
      <p id="share-note" role="status">
        {attempt.url === url && attempt.report}
      </p>
    </>
  );
}
