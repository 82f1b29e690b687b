// Help with a game that is played elsewhere: the next move, and each move's chance of a goal.

import type { VNode } from "preact";
import type { Advice, Position } from "../../library/protocol";
import { Text } from "../../parts/controls";
import { Result, type Standing } from "../../parts/panel";
import { ARROWS, DIRECTIONS } from "../../wording";
import { enterSpawn, play, boardTab as tab } from "./state";
import { ArrowPad, Tray } from "./tray";

function named(move: string): string {
  return `${ARROWS[move]} ${DIRECTIONS[move].toLowerCase()}`;
}

function standingOf(position: Position, advice: Advice | undefined): Standing {
  if (tab.state.spawn === "due") {
    return { text: "Tap the cell where the new tile appeared. Tap it again if it is a 4." };
  }
  if (position.largest === "0") {
    return { text: "Set up the position of your game." };
  }
  if (!position.legal) {
    return { text: "The game is over: no move is possible.", mood: "bad" };
  }
  if (advice?.best) {
    return { text: `Play ${named(advice.best)}: no move has a better chance of the goal.` };
  }
  return { text: advice?.guess ? `Play ${named(advice.guess)}. This is a guess, from looking a few moves ahead.` : "" };
}

export function RealGameView({ position }: { position: Position }): VNode {
  const { state } = tab;
  const advice = tab.replySoFar("advise").value;
  const board = (
    <>
      <Tray
        position={position}
        marked={state.spawn}
        onSwipe={play}
        onTap={(row, column) => enterSpawn(position.cells, row, column)}
      />
      <ArrowPad advised={advice?.best ?? advice?.guess} onMove={play} />
    </>
  );

  return (
    <>
      <Result tab={tab} standing={standingOf(position, advice)} above={board} />
      <div class="pair">
        <Text
          name="goal"
          label="Goal"
          help="a tile, if you like"
          kind="digits"
          value={state.goal}
          onType={(goal) => tab.type({ goal })}
        />
        <Text
          name="within"
          label="Within"
          help="moves from here"
          kind="digits"
          placeholder="any"
          value={state.within}
          onType={(within) => tab.type({ within })}
        />
      </div>
      <div id="chances" role="status">
        {advice?.outlook && <p>{advice.outlook}</p>}
        <ul class="chips">
          {advice?.chances.map(([move, chance]) => (
            <li key={move}>{`${named(move)}: ${chance}`}</li>
          ))}
        </ul>
      </div>
      <p>
        <small>
          After each move a new tile appears: a 2 nine times in ten, or else a 4. Chances come from a search of every
          play, and the winning strategy is checked against the rules.
        </small>
      </p>
    </>
  );
}
