// The table and the rack, with any hint, and what the verifier or the solver says of them.

import type { VNode } from "preact";
import type { Finding, ShownTile, Table } from "../../library/protocol";
import { referee } from "../../library/referee";
import { Button, Buttons } from "../../parts/controls";
import { capital, LetterGrid } from "../../parts/letter-grid";
import { Result, refusal, type Standing } from "../../parts/panel";
import { counted } from "../../wording";
import { missingList } from "./own-list";
import { RULE_NAMES } from "./rules";
import { ask, barePuzzle, tilesTab as tab } from "./state";

const KEY: [string, string][] = [
  ["hinted", "the hint"],
  ["new", "new"],
  ["moved", "moved"],
  ["faulty", "breaks a rule"],
  ["blank", "a blank"],
];

type Props = { judged: Table | undefined; found: Finding | undefined };

/** While a rule is mistyped or the word list is missing, the tiles are drawn with no word on them. */
function unjudged(): Pick<Table, "tiles" | "rack"> {
  const table = referee("table", { puzzle: barePuzzle(tab.state), grid: tab.state.grid, before: "" }).value;
  const tiles = table?.tiles.map((tile): ShownTile => ({ ...tile, mark: "plain" }));
  return { tiles: tiles ?? [], rack: table?.rack ?? [] };
}

function standingOf({ judged, found }: Props): Standing {
  if (found?.hint) {
    return { text: `Hint: ${found.hint.sentence}` };
  }
  if (found && found.verdict !== "yes") {
    const cause = found.cause ? ` The rule “${RULE_NAMES[found.cause]}” stands in the way.` : "";
    const { text, mood } = refusal(found, "These tiles make no crossword");
    return { text: text + cause, mood };
  }
  if (found) {
    return { text: "There is no word to hint at." };
  }
  if (!judged) {
    return { text: missingList(tab.state) ?? "", mood: "bad" };
  }
  if (!judged.grid) {
    return { text: "" };
  }

  const leftOver = judged.rack.length > 0 ? ` Left over: ${judged.rack.join(" ")}.` : "";
  if (judged.faults.length > 0) {
    return { text: `The grid on the table has ${counted(judged.faults.length, "fault")}.${leftOver}`, mood: "bad" };
  }
  if (!judged.isSolved) {
    return { text: `The grid is good so far.${leftOver}` };
  }

  const moved = judged.tiles.filter(({ mark }) => mark === "moved").length;
  const changes = tab.state.before ? ` ${counted(moved, "tile")} moved.` : "";
  return { text: `Every tile is used, in ${counted(judged.words.length, "word")}.${changes}`, mood: "good" };
}

export function TableView(props: Props): VNode {
  const { judged, found } = props;
  const { tiles: laid, rack } = judged ?? unjudged();
  const hint = found?.hint;

  // A hint that starts afresh has no place on a table of other tiles.
  const stay = hint && !found.before ? [] : laid;
  const tiles = hint ? [...stay.map((tile): ShownTile => ({ ...tile, mark: "plain" })), ...hint.tiles] : laid;

  return (
    <Result tab={tab} standing={standingOf(props)}>
      <Offers {...props} />
      {!found && judged && judged.faults.length > 0 && (
        <ul id="faults" class="bad">
          {judged.faults.map((fault) => (
            <li key={fault}>{fault}</li>
          ))}
        </ul>
      )}
      {tiles.length > 0 && <LetterGrid label="The table." tiles={tiles} lifted={hint?.lift} bounds={judged?.bounds} />}
      <ColourKey tiles={tiles} hasLifted={Boolean(hint?.lift.length)} />
      {rack.length > 0 && (
        <ul id="rack" aria-label="Rack: the tiles that are not laid">
          {rack.map((symbol, index) => (
            <li key={index}>{capital(symbol)}</li>
          ))}
        </ul>
      )}
      <ul id="words" class="chips" aria-label="Words">
        {judged?.words.map(({ word, isUnfamiliar, isNew }, index) => (
          <li key={index} class={isNew ? "new" : ""} dir="auto">
            {isUnfamiliar ? `${word} (unfamiliar)` : word}
          </li>
        ))}
      </ul>
    </Result>
  );
}

function ColourKey({ tiles, hasLifted }: { tiles: ShownTile[]; hasLifted: boolean }): VNode {
  const isShown = (kind: string): boolean =>
    tiles.some(({ mark, isBlank }) => kind === mark || (kind === "blank" && isBlank));

  return (
    <ul class="key" aria-label="Colours">
      {KEY.filter(([kind]) => isShown(kind)).map(([kind, meaning]) => (
        <li key={kind}>
          <svg class={kind} viewBox="0 0 16 16" aria-hidden="true">
            <rect class="face" x="1" y="1" width="14" height="14" rx="3" />
          </svg>
          {meaning}
        </li>
      ))}
      {hasLifted && <li>✕ lift this tile first</li>}
    </ul>
  );
}

/** The ways to go on from what is shown. */
function Offers({ judged, found }: Props): VNode {
  const { state } = tab;
  const { asked } = state;
  const isRefused = found?.verdict === "no";
  const cause = found?.cause;

  return (
    <Buttons>
      {found?.hint && (
        <Button isMain onPress={() => tab.press({ grid: found.solution, before: found.before, asked: "" })}>
          Lay it
        </Button>
      )}
      {cause && (
        <Button onPress={() => tab.press({ [cause]: cause === "distinct_words" ? false : "", asked })}>
          Drop that rule
        </Button>
      )}
      {isRefused && asked !== "fewest" && <Button onPress={() => ask("fewest")}>Dump the fewest tiles</Button>}
      {isRefused && state.words === "familiar" && (
        <Button onPress={() => tab.press({ words: "all", asked })}>Allow all words</Button>
      )}
      {!found && judged && !judged.isFromHand && (
        <Button onPress={() => tab.press({ tiles: judged.laid })}>Take the table’s tiles as my hand</Button>
      )}
    </Buttons>
  );
}
