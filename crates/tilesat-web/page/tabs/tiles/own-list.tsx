// Choosing a word list of one's own.

import type { VNode } from "preact";
import { useState } from "preact/hooks";
import type { ListFile } from "../../library/calls";
import type { Message } from "../../library/protocol";
import { chooseList, type HeldList, heldLists, latestList } from "../../library/word-lists";
import { Button, Buttons } from "../../parts/controls";
import { type Layout, LayoutChoice } from "../../parts/layout-choice";
import { Notices } from "../../parts/notices";
import { counted } from "../../wording";
import { ownList, type TilesState, tilesTab as tab } from "./state";

/** The file that was chosen last, and why it was refused, if it was. */
type Attempt = { file: ListFile; error?: Message };

function use(list: HeldList | undefined): void {
  if (list) {
    tab.change({ words: "own", list: list.id, list_name: list.file.name });
  }
}

/** What to say if the state names a list that this browser does not hold. */
export function missingList(state: TilesState): string | undefined {
  if (state.words !== "own" || ownList(state)) {
    return undefined;
  }
  if (!state.list) {
    return "Choose the file of your word list.";
  }

  const other = latestList();
  const held = other ? ` It holds ${other.file.name}, whose words differ.` : "";
  return `This puzzle was made with the word list ${state.list_name}, which this browser does not hold.${held}`;
}

export function OwnList(): VNode {
  const [attempt, setAttempt] = useState<Attempt | null>(null);
  const inUse = tab.state.words === "own" ? ownList(tab.state) : undefined;
  const other = tab.state.words === "own" && !inUse ? latestList() : undefined;

  const load = async (file: ListFile): Promise<void> => {
    const { value, error } = await chooseList(file);
    setAttempt({ file, error });
    use(value && heldLists.get(value.id));
  };
  const onFile = async (event: Event): Promise<void> => {
    const input = event.target as HTMLInputElement;
    const [file] = input.files ?? [];
    if (file) {
      const bytes = new Uint8Array(await file.arrayBuffer());
      // The same file can then be chosen again, after it has been mended.
      input.value = "";
      await load({ name: file.name, bytes, layout: "", column: "" });
    }
  };

  const file = attempt?.error ? attempt.file : inUse?.file;
  const doubts = attempt?.error ? [attempt.error] : (inUse?.notes ?? []);
  const offersLayout = doubts.some(({ isAboutLayout }) => isAboutLayout) || file?.layout || file?.column;

  return (
    <div class="field">
      <label>
        Your own word list <small>it never leaves this device</small>
        <input name="list" type="file" onChange={onFile} />
      </label>
      <Notices about="list" />
      <div id="list-note" role="status">
        {attempt?.error && <p class="error">{`${attempt.file.name} was not loaded. ${attempt.error.text}`}</p>}
        {inUse && <p>{`In use: ${inUse.file.name}, with ${counted(inUse.count, "word")}.`}</p>}
        {inUse?.notes.map(({ text }) => (
          <p key={text} class="note">
            {text}
          </p>
        ))}
      </div>
      {other && (
        <Buttons>
          <Button onPress={() => use(other)}>{`Use ${other.file.name}`}</Button>
        </Buttons>
      )}
      {file && offersLayout && (
        <LayoutChoice
          layout={file.layout as Layout}
          column={file.column}
          onLayout={(layout) => load({ ...file, layout })}
          onColumn={(column) => {
            setAttempt({ file: { ...file, column }, error: attempt?.error });
            load({ ...file, column });
          }}
        />
      )}
    </div>
  );
}
