// Which tab is in front.

import { choice } from "./fields";

export const TAB_FIELD = choice("hand", "board", "names", "proofs", "compiler");
export type TabName = typeof TAB_FIELD.initial;

export const front: { tab: TabName } = { tab: TAB_FIELD.initial };
