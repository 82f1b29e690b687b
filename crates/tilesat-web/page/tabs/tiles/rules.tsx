// Which words count, and the house rules.

import type { VNode } from "preact";
import { Choice, Fold, Text, Tick } from "../../parts/controls";
import { OwnList } from "./own-list";
import { houseRules, ownList, type TilesState, tilesTab as tab } from "./state";

export const RULE_NAMES: Record<string, string> = {
  box: "Fit a box",
  min_word_length: "Shortest word",
  require: "Words that must appear",
  forbid: "Words that must not",
  allow: "Extra words to allow",
  distinct_words: "No word twice",
};
export const RULE_CONTROLS = [...Object.keys(RULE_NAMES), "list"];

type TypedRule = "box" | "min_word_length" | "require" | "forbid" | "allow";

function Rule({ name, placeholder }: { name: TypedRule; placeholder?: string }): VNode {
  return (
    <Text
      name={name}
      label={RULE_NAMES[name]}
      kind={name === "min_word_length" ? "digits" : undefined}
      placeholder={placeholder}
      value={tab.state[name]}
      onType={(value) => tab.type({ [name]: value })}
    />
  );
}

/** The state names a list of one's own, so that its link cannot be read with another. */
function chooseWords(words: TilesState["words"]): void {
  const list = words === "own" ? ownList(tab.state) : undefined;
  tab.change({ words, list: list?.id ?? "", list_name: list?.file.name ?? "" });
}

export function HouseRules(): VNode {
  const { state } = tab;
  const isInUse = state.words === "own" || Object.keys(houseRules(state)).length > 0;

  return (
    <Fold summary="Words and house rules" isInUse={isInUse} controls={RULE_CONTROLS}>
      <Choice
        name="words"
        label="Words"
        value={state.words}
        options={[
          ["familiar", "Everyday"],
          ["all", "All words"],
          ["own", "My list"],
        ]}
        onChoose={(words) => words !== state.words && chooseWords(words)}
      />
      <OwnList />
      <div class="pair">
        <Rule name="box" placeholder="8x8" />
        <Rule name="min_word_length" placeholder="2" />
      </div>
      <Rule name="require" />
      <Rule name="forbid" />
      <Rule name="allow" />
      <Tick
        name="distinct_words"
        label={RULE_NAMES.distinct_words}
        isOn={state.distinct_words}
        onToggle={(isOn) => tab.change({ distinct_words: isOn })}
      />
    </Fold>
  );
}
