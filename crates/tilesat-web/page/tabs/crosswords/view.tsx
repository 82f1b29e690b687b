// The tab "Crosswords".

import type { VNode } from "preact";
import { download } from "../../download";
import { message } from "../../library/calls";
import type { Crossword, Finding, PuzzleForm } from "../../library/protocol";
import { referee } from "../../library/referee";
import { Button, Buttons, Fold, Text, Tick } from "../../parts/controls";
import { LayoutChoice } from "../../parts/layout-choice";
import { capital, LetterGrid } from "../../parts/letter-grid";
import { Panel, Result, refusal, type Standing } from "../../parts/panel";
import { counted, randomSeed } from "../../wording";
import { crosswordPuzzle, judgeCrossword, keepingGrid, crosswordTab as tab } from "./state";

const PLACES = { interlock: "interlock", dictionary_column: "column", box: "paper", title: "title" };
const MOST_WORDS_REPEATED = 60;

function titledGrid(): { puzzle: PuzzleForm; grid: string } {
  return { puzzle: crosswordPuzzle(tab.state, { title: tab.state.title }), grid: tab.state.crossword };
}

/** The markup to print, if there is a crossword. */
export function worksheet(): string | undefined {
  if (!judgeCrossword(tab.state).value?.tiles.length) {
    return undefined;
  }
  const firstPageOnly = "<style>section { break-after: auto; } section + section { display: none; }</style>";
  const sheet = referee("worksheet", titledGrid()).value;
  return sheet && sheet + (tab.state.hide_solution ? firstPageOnly : "");
}

function saveIpuz(): void {
  const { value, error } = referee("ipuz", titledGrid());
  if (value) {
    download(`${tab.state.title.trim() || "crossword"}.ipuz`, value);
  } else if (error) {
    tab.complain(error);
  }
}

function interlock(): void {
  const { state } = tab;
  if (state.interlock.trim()) {
    tab.press({ asked: "solve", seed: state.crossword ? randomSeed() : 0 });
  } else {
    tab.complain(message("Type or paste the words, one a line.", "interlock"));
  }
}

function standingOf(crossword: Crossword | undefined, found: Finding | undefined): Standing {
  if (found) {
    return refusal(found, tab.state.leave_out ? "None of these words fits" : "These words cannot all interlock");
  }
  if (!crossword?.tiles.length) {
    return { text: "" };
  }

  const { words, leftOut } = crossword;
  const laid = counted(words.length - leftOut.length, "word");
  return {
    text: leftOut.length > 0 ? `${laid} in the grid. Left out: ${leftOut.join(", ")}.` : `${laid} in the grid.`,
    mood: "good",
  };
}

function asRead({ words, clues }: Crossword): string {
  const listed = words.slice(0, MOST_WORDS_REPEATED).join(", ") + (words.length > MOST_WORDS_REPEATED ? ", …" : "");
  return `Read as ${counted(words.length, "word")} with ${counted(clues, "clue")}: ${listed}`;
}

export function CrosswordsView(): VNode {
  const { state } = tab;
  const judged = judgeCrossword(state);
  const crossword = judged.value;
  const solved = tab.reply("solve");
  const found = solved.value;

  // If every word has its clue, the words as they were read say all that a note on their columns would.
  const hasAllClues = crossword !== undefined && crossword.clues === crossword.words.length;
  const notes = judged.notes?.filter(({ text }) => !(hasAllClues && text.startsWith("Only column")));
  const offersLayout = [judged.error, ...(notes ?? [])].some((doubt) => doubt?.isAboutLayout);
  const blame = found?.cause ? message("Without this box, the words interlock.", "box") : undefined;

  const replies = [{ error: judged.error, notes }, { error: solved.error }, { error: blame }];

  return (
    <Panel tab={tab} id="names" heading="Crosswords" replies={replies} places={PLACES}>
      <Text
        name="interlock"
        label="Names or words"
        help="one a line; a clue may follow a colon"
        kind="prose"
        rows={6}
        placeholder={"February: The shortest month\nice cream: A cold dessert\nMary-Ann"}
        value={state.interlock}
        onType={(interlock) => tab.type(keepingGrid({ interlock }))}
      />
      {crossword && (
        <p id="words-read">
          <small>{asRead(crossword)}</small>
        </p>
      )}
      <Fold
        summary="Read the list another way"
        isInUse={offersLayout || state.layout !== "" || state.column !== ""}
        controls={["column"]}
      >
        <LayoutChoice
          layout={state.layout}
          column={state.column}
          onLayout={(layout) => tab.change(keepingGrid({ layout }))}
          onColumn={(column) => tab.type(keepingGrid({ column }))}
        />
      </Fold>
      {(crossword?.hasAccents || state.plain_letters) && (
        <Tick
          name="plain_letters"
          label="Plain letters: É takes the tile E"
          isOn={state.plain_letters}
          onToggle={(isOn) => tab.change(keepingGrid({ plain_letters: isOn }))}
        />
      )}

      <div class="pair">
        <Text name="title" label="Title" kind="prose" value={state.title} onType={(title) => tab.type({ title })} />
        <Text
          name="paper"
          label="Fit a box"
          help="if you like"
          placeholder="15x15"
          value={state.paper}
          onType={(paper) => tab.type(keepingGrid({ paper }))}
        />
      </div>
      <Tick
        name="leave_out"
        label="Leave out what does not fit"
        isOn={state.leave_out}
        onToggle={(isOn) => tab.change(keepingGrid({ leave_out: isOn }))}
      />
      <Buttons>
        <Button isMain onPress={interlock}>
          Interlock
        </Button>
      </Buttons>

      <Result tab={tab} standing={standingOf(crossword, found)}>
        <Buttons>
          {found && !state.leave_out && (
            <Button onPress={() => tab.press({ leave_out: true, asked: "solve" })}>Leave out the fewest words</Button>
          )}
          {found && state.paper.trim() && (
            <Button onPress={() => tab.press({ paper: "", asked: "solve" })}>Drop the box</Button>
          )}
        </Buttons>
        {crossword && crossword.tiles.length > 0 && <Solution crossword={crossword} />}
      </Result>
    </Panel>
  );
}

function Solution({ crossword: { tiles, toBuy } }: { crossword: Crossword }): VNode {
  const counts = toBuy.map(([symbol, count]) => `${count}\u00a0${capital(symbol)}`);
  return (
    <>
      <LetterGrid label="The crossword." tiles={tiles} />
      <p id="to-buy">{`${counted(tiles.length, "tile")} to buy: ${counts.join(", ")}.`}</p>
      <Buttons>
        <Button onPress={() => print()}>Print the sheet</Button>
        <Button onPress={saveIpuz}>Save as ipuz</Button>
      </Buttons>
      <Tick
        name="hide_solution"
        label="Print without the page of the solution"
        isOn={tab.state.hide_solution}
        onToggle={(isOn) => tab.change({ hide_solution: isOn })}
      />
    </>
  );
}
