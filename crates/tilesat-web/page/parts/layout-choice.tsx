// Lets the user say what the lines of a list hold, where the list can be read in several ways.

import type { VNode } from "preact";
import { Choice, Text } from "./controls";

export const LAYOUTS = ["", "entries", "definitions", "words"] as const;
export type Layout = (typeof LAYOUTS)[number];

type Props = { layout: Layout; column: string; onLayout(layout: Layout): void; onColumn(column: string): void };

export function LayoutChoice({ layout, column, onLayout, onColumn }: Props): VNode {
  return (
    <div class="layout-choice">
      <Choice<Layout>
        name="layout"
        label="What each line holds"
        value={layout}
        options={[
          ["", "Work it out"],
          ["entries", "A word or phrase a line"],
          ["definitions", "A word, then its meaning"],
          ["words", "Several words a line"],
        ]}
        onChoose={onLayout}
      />
      <Text
        name="column"
        label="Column of the words"
        help="in a table: its name or number"
        value={column}
        onType={onColumn}
      />
    </div>
  );
}
