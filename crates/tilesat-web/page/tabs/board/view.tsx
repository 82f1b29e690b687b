// The tab "2048".

import type { VNode } from "preact";
import { useArrowKeys } from "../../parts/arrow-keys";
import { Button, Buttons, Choice } from "../../parts/controls";
import { ownPlaces } from "../../parts/notices";
import { Panel, Result } from "../../parts/panel";
import { PuzzleView } from "./puzzle";
import { RealGameView } from "./real-game";
import { SetUpView, typedPosition } from "./set-up";
import { chooseGame, mistakes, play, positionOf, boardTab as tab } from "./state";

const PLACES = { ...ownPlaces("target", "max_moves", "goal", "within", "deal_moves", "deal_walls"), board: "typed" };

export function BoardView(): VNode {
  const { state } = tab;
  const { value: position, error } = positionOf(state);
  const isEditing = state.mode === "edit";
  useArrowKeys(isEditing ? null : play);

  const undealt = tab.reply("dealBoard").error;
  const replies = isEditing
    ? [typedPosition(state.typed)]
    : [
        ...mistakes(state).map((error) => ({ error })),
        tab.reply("solve"),
        { error: undealt && { ...undealt, field: "deal_moves" } },
        tab.reply("advise"),
      ];
  const PlayView = state.game === "real" ? RealGameView : PuzzleView;

  return (
    <Panel tab={tab} id="board" heading="2048" replies={replies} places={PLACES}>
      <div class="modes">
        <Choice
          name="game"
          label="Kind of game"
          value={state.game}
          options={[
            ["puzzle", "Puzzle"],
            ["real", "Real game"],
          ]}
          onChoose={chooseGame}
        />
        <Choice
          name="mode"
          label="Mode"
          value={state.mode}
          options={[
            ["play", "Play"],
            ["edit", "Set up"],
          ]}
          onChoose={(mode) => tab.change({ mode })}
        />
      </div>

      {position && isEditing && <SetUpView position={position} />}
      {position && !isEditing && <PlayView position={position} />}
      {!position && (
        <Result tab={tab} standing={{ text: `The game in this link cannot be played. ${error?.text}`, mood: "bad" }}>
          <Buttons>
            <Button onPress={() => tab.change(state.moves ? { moves: "" } : { board: tab.fields.board.initial })}>
              Restart
            </Button>
          </Buttons>
        </Result>
      )}
    </Panel>
  );
}
