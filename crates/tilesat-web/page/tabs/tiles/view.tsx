// The tab "Tiles".

import type { VNode } from "preact";
import { message, type Reply } from "../../library/calls";
import type { Finding } from "../../library/protocol";
import { Button, Buttons, Fold, Text } from "../../parts/controls";
import { ownPlaces } from "../../parts/notices";
import { Panel } from "../../parts/panel";
import { randomSeed } from "../../wording";
import { missingList } from "./own-list";
import { HouseRules, RULE_CONTROLS } from "./rules";
import { ask, checkOwnGrid, dump, judgeTable, peel, tilesTab as tab } from "./state";
import { TableView } from "./table";

const PLACES = { ...ownPlaces("tiles", "given", "own", ...RULE_CONTROLS), taken: "change" };

/** A note beside the rule that stands in the way. */
function blame(found: Finding | undefined): Reply {
  return found?.cause ? { error: message("Without this rule, your tiles make a crossword.", found.cause) } : {};
}

export function TilesView(): VNode {
  const { state } = tab;
  const judged = judgeTable(state);
  const solved = tab.reply("solve");
  const notes = solved.value?.verdict === "no" ? solved.notes : [];
  const missing = missingList(state);
  const replies = missing
    ? [{ error: message(missing, "list") }]
    : [{ error: judged.error }, { error: solved.error, notes }, tab.reply("dealHand")];

  return (
    <Panel tab={tab} id="hand" heading="Bananagrams" replies={[...replies, blame(solved.value)]} places={PLACES}>
      <Text
        name="tiles"
        label="Your tiles"
        help="all of them, laid or not; ? is a blank"
        kind="letters"
        placeholder="aabceefhilnooprsttuwy"
        value={state.tiles}
        onType={(tiles) => tab.type({ tiles, before: "" })}
        onEnter={() => ask("solve")}
      />
      <Buttons>
        <Button isMain onPress={() => ask("solve")}>
          Solve
        </Button>
        <Button isOff={judged.value?.isSolved && state.grid !== ""} onPress={() => ask("hint")}>
          Hint
        </Button>
        <Button onPress={() => tab.press({ asked: "deal", seed: randomSeed() })}>Deal 21</Button>
      </Buttons>

      <TableView judged={judged.value} found={solved.value} />
      {state.tiles.trim() && <PeelAndDump />}
      <HouseRules />

      <Fold summary="Check your own grid" isInUse={state.own !== ""} controls={["own"]}>
        <Text
          name="own"
          label="Your grid"
          help="a row a line, and . for a gap"
          kind="letters"
          rows={6}
          placeholder={"cat\n..o\n..p"}
          value={state.own}
          onType={(own) => tab.type({ own })}
        />
        <Buttons>
          <Button onPress={checkOwnGrid}>Check</Button>
        </Buttons>
      </Fold>
    </Panel>
  );
}

function PeelAndDump(): VNode {
  const { state } = tab;
  const finish = (): void => (state.given.trim() ? dump() : peel("solve"));

  return (
    <>
      <div class="pair">
        <Text
          name="change"
          label="Tiles you drew"
          kind="letters"
          value={state.change}
          onType={(change) => tab.type({ change })}
          onEnter={finish}
        />
        <Text
          name="given"
          label="Tile to dump"
          kind="letters"
          value={state.given}
          onType={(given) => tab.type({ given })}
          onEnter={dump}
        />
      </div>
      <Buttons>
        <Button isMain onPress={() => peel("solve")}>
          Peel
        </Button>
        <Button onPress={() => peel("hint")}>Peel hint</Button>
        <Button onPress={dump}>Dump</Button>
      </Buttons>
      {state.grid && (
        <Buttons>
          <Button onPress={() => ask("another")}>Another grid</Button>
          <Button onPress={() => tab.press({ grid: "", before: "", asked: "" })}>Clear the table</Button>
        </Buttons>
      )}
    </>
  );
}
