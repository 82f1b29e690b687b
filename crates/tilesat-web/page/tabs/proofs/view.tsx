// The tab "Proofs".

import type { VNode } from "preact";
import { download } from "../../download";
import type { Reply } from "../../library/calls";
import type { ShownPuzzle } from "../../library/protocol";
import { referee } from "../../library/referee";
import { Button, Buttons, Choice, Text } from "../../parts/controls";
import { ownPlaces } from "../../parts/notices";
import { Panel, Result, refusal, type Standing } from "../../parts/panel";
import { Player } from "../../parts/player";
import { NO_PUZZLE, reducedPuzzle, proofTab as tab } from "./state";

function standingOf(shown: ShownPuzzle | undefined): Standing {
  const isFormula = tab.state.proof === "formula";
  const found = tab.reply("solve").value;

  if (found) {
    return refusal(
      found,
      `The puzzle has no solution, so ${isFormula ? "the formula has none" : "there is no exact cover"}`,
    );
  }
  if (shown?.readBack) {
    return { text: shown.readBack, mood: "good" };
  }
  if (shown && isFormula) {
    return { text: "This board can be won exactly when the formula can be made true. Play it with the arrows." };
  }
  return { text: shown ? "These tiles form a crossword exactly when there is an exact cover." : "" };
}

export function ProofsView(): VNode {
  const { state } = tab;
  const puzzle = reducedPuzzle(state);
  const problem = referee("problem", { puzzle });
  const isShown = state.asked || state.solution;
  const showing: Reply<ShownPuzzle> = isShown ? referee("show", { puzzle, solution: state.solution }) : {};
  const shown = showing.value;
  const replies = [problem, { error: showing.error }, { error: tab.reply("solve").error }];

  return (
    <Panel tab={tab} id="proofs" heading="Why both are hard" replies={replies} places={ownPlaces("formula", "sets")}>
      <Choice
        name="proof"
        label="Proof"
        value={state.proof}
        options={[
          ["formula", "3SAT as 2048"],
          ["sets", "Exact cover as tiles"],
        ]}
        onChoose={(proof) => proof !== state.proof && tab.change({ proof, ...NO_PUZZLE })}
      />
      {state.proof === "formula" ? <FormulaInput /> : <SetsInput />}
      <p id="problem-read">
        <small>{problem.value}</small>
      </p>
      <Buttons>
        <Button isMain onPress={() => tab.press({ asked: "solve" })}>
          Solve it
        </Button>
        <Button onPress={() => tab.press({ ...NO_PUZZLE, asked: "show" })}>Show the puzzle</Button>
        {shown && <Button onPress={() => download("proof.html", shown.html)}>Save as a page</Button>}
      </Buttons>

      <Result tab={tab} standing={standingOf(shown)}>
        {shown && <Player html={shown.html} played={state.played} onPlayed={(played) => tab.amend({ played })} />}
      </Result>
    </Panel>
  );
}

function FormulaInput(): VNode {
  return (
    <>
      <p>
        Any logical formula becomes a board that can be won exactly when the formula can be made true. So a quick way to
        solve every board would solve 3SAT, for which nobody knows one: 2048 is NP-hard.
      </p>
      <Text
        name="formula"
        label="Formula"
        help="the first line counts variables and clauses; then 1 -2 0 says “x1 or not x2”"
        kind="code"
        rows={5}
        value={tab.state.formula}
        onType={(formula) => tab.type({ formula, ...NO_PUZZLE })}
      />
    </>
  );
}

function SetsInput(): VNode {
  return (
    <>
      <p>
        Do some of these sets of three hold every element exactly once? The question becomes a hand that forms a
        crossword exactly when they do. So a quick way to solve every hand would solve exact cover, for which nobody
        knows one: Bananagrams is NP-hard.
      </p>
      <Text
        name="sets"
        label="Elements and sets"
        help="the elements first, and then a set a line"
        kind="code"
        rows={5}
        value={tab.state.sets}
        onType={(sets) => tab.type({ sets, ...NO_PUZZLE })}
      />
    </>
  );
}
