// Takes a solver's output: typed, pasted, or as a file.

import type { VNode } from "preact";
import { Button, Buttons, Text } from "../../parts/controls";
import { Notices } from "../../parts/notices";
import { counted } from "../../wording";
import { digestOf, type SatState, satTab as tab } from "./state";

/** A browser takes many seconds to lay out a model of a large formula in a text field. */
const LONGEST_SHOWN = 20_000;

function withOutput(output: string): Partial<SatState> {
  return { output, output_for: tab.state.downloaded || digestOf(tab.state), model: "" };
}

function onPaste(event: ClipboardEvent): void {
  const pasted = event.clipboardData?.getData("text") ?? "";
  if (pasted.length > LONGEST_SHOWN) {
    event.preventDefault();
    tab.change(withOutput(pasted));
  }
}

function onFile(event: Event): void {
  const input = event.target as HTMLInputElement;
  const [file] = input.files ?? [];

  // Unlike `file.text()`, this also reads the UTF-16 that PowerShell writes.
  const reader = new FileReader();
  reader.onload = () => {
    input.value = "";
    tab.change(withOutput(String(reader.result)));
  };
  if (file) {
    reader.readAsText(file);
  }
}

export function OutputInput(): VNode {
  const { output } = tab.state;
  if (output.length > LONGEST_SHOWN) {
    return (
      <>
        <p id="long-output">{`A solver's output of ${counted(output.length, "character")} is loaded.`}</p>
        <Notices about="output" />
        <Buttons>
          <Button onPress={() => tab.change(withOutput(""))}>Clear the output</Button>
        </Buttons>
      </>
    );
  }

  return (
    <div onPaste={onPaste}>
      <Text
        name="output"
        label="A solver's output"
        kind="code"
        rows={3}
        placeholder={"s SATISFIABLE\nv 1 -2 3 … 0"}
        value={output}
        onType={(typed) => tab.type(withOutput(typed))}
      />
      <label>
        <small>Or its file</small>
        <input type="file" onChange={onFile} />
      </label>
    </div>
  );
}
