// The tab "SAT".

import type { VNode } from "preact";
import { message, type Reply } from "../../library/calls";
import type { Compiled, GroupSize, ShownPuzzle } from "../../library/protocol";
import { referee } from "../../library/referee";
import { Button, Buttons, Choice, Text, Tick } from "../../parts/controls";
import { Panel, Result, refusal, type Standing } from "../../parts/panel";
import { Player } from "../../parts/player";
import { OutputInput } from "./output";
import { digestOf, isOutputCurrent, subjectOf, satTab as tab } from "./state";
import { type Subject, USUAL_BOUND } from "./subject";

const PLACES = { max_moves: "bound", clauses: "clauses", output: "output" };

/** An error in another tab's field says which tab that is. */
function placed({ error }: Reply, { home }: Subject): Reply {
  if (error?.field && !Object.hasOwn(PLACES, error.field)) {
    return { error: message(`In the tab ${home}: ${error.text}`) };
  }
  return { error };
}

/** The puzzle with the decoded solution, if that belongs to the present formula and passes the verifier. */
function verifiedModel({ puzzle }: Subject, compiled: Compiled | undefined): ShownPuzzle | undefined {
  const { state } = tab;
  const hasModel = state.model !== "" || compiled?.decoded?.verdict === "yes";
  if (!puzzle || !hasModel || !isOutputCurrent(state)) {
    return undefined;
  }
  const shown = referee("show", { puzzle, solution: state.model }).value;
  return shown?.readBack ? shown : undefined;
}

function standingOf(subject: Subject, compiled: Compiled | undefined, model: ShownPuzzle | undefined): Standing {
  if (model) {
    return { text: `The model is a solution, and passes the verifier. ${model.readBack}`, mood: "good" };
  }
  if (compiled?.decoded) {
    const rules = tab.state.clauses.trim() ? "under your own rules, " : "";
    return refusal(compiled.decoded, `On the solver’s word, which is not checked, ${rules}${subject.denial}`);
  }
  if (compiled) {
    const meaning = compiled.isComplete ? "complete, so UNSAT means no" : "narrowed, so UNSAT leaves the puzzle open";
    return { text: `The encoding ${compiled.encoding} is ${meaning}.` };
  }
  return { text: "" };
}

function decode(): void {
  if (tab.state.output.trim()) {
    tab.press({ asked: "decode" });
  } else {
    tab.complain(message("Paste what the solver printed.", "output"));
  }
}

export function SatView(): VNode {
  const { state } = tab;
  const subject = subjectOf(state);
  const compiled = tab.reply("compile").value;
  const model = verifiedModel(subject, compiled);

  const isStale = state.output.trim() !== "" && !isOutputCurrent(state);
  const stale = message(
    "This output belongs to another formula than the one above. Download the formula again, and paste the new output.",
    "output",
  );
  const replies = [tab.reply("compile"), tab.reply("dimacs")].map((reply) => placed(reply, subject));
  if (isStale) {
    replies.push({ notes: [stale] });
  }

  return (
    <Panel tab={tab} id="compiler" heading="The SAT formula" replies={replies} places={PLACES}>
      <FormulaChoices subject={subject} />
      <Buttons>
        <Button isMain isOff={!subject.puzzle} onPress={() => tab.press({ asked: "size" })}>
          Show its size
        </Button>
        <Button isOff={!subject.puzzle} onPress={() => tab.press({ asked: "download" })}>
          Download DIMACS
        </Button>
      </Buttons>

      <OutputInput />
      <Buttons>
        <Button isOff={!subject.puzzle || isStale} onPress={decode}>
          Decode
        </Button>
        {isStale && subject.puzzle && (
          <Button
            onPress={() => tab.press({ output_for: digestOf(state), downloaded: "", model: "", asked: "decode" })}
          >
            It is for this formula
          </Button>
        )}
      </Buttons>

      <Result tab={tab} standing={standingOf(subject, compiled, model)}>
        {model && <Player html={model.html} />}
        {compiled && <Sizes groups={compiled.groups} />}
      </Result>
    </Panel>
  );
}

function FormulaChoices({ subject }: { subject: Subject }): VNode {
  const { state } = tab;
  return (
    <>
      <p>Compile the puzzle of another tab, and solve it with a solver of your own.</p>
      <Choice
        name="of"
        label="Puzzle to compile"
        value={state.of}
        options={[
          ["hand", "Hand"],
          ["board", "Board"],
          ["names", "Crossword"],
          ["proof", "Reduction"],
        ]}
        onChoose={(of) => tab.change({ of })}
      />
      <p id="subject">{subject.puzzle ? subject.description : `First give a puzzle in the tab ${subject.home}.`}</p>
      {state.of === "board" && (
        <Text
          name="bound"
          label="Most moves"
          kind="digits"
          placeholder={`its limit, or ${USUAL_BOUND}`}
          value={state.bound}
          onType={(bound) => tab.type({ bound })}
        />
      )}
      <Text
        name="clauses"
        label="Rules of your own"
        help="a line lists names of which one must be true; - is “not”"
        kind="code"
        rows={2}
        placeholder={subject.sampleRule}
        value={state.clauses}
        onType={(clauses) => tab.type({ clauses })}
      />
      <Tick
        name="complete"
        label="Complete: UNSAT must mean no"
        isOn={state.complete}
        onToggle={(complete) => tab.change({ complete })}
      />
      <Tick
        name="faithful"
        label="Faithful: named variables, one model a solution"
        isOn={state.faithful}
        onToggle={(faithful) => tab.change({ faithful })}
      />
    </>
  );
}

function SizeRow({ name, variables, clauses }: GroupSize): VNode {
  return (
    <tr>
      <th scope="row">{name}</th>
      <td>{variables.toLocaleString("en")}</td>
      <td>{clauses.toLocaleString("en")}</td>
    </tr>
  );
}

function Sizes({ groups }: { groups: GroupSize[] }): VNode {
  const sum = (count: "variables" | "clauses"): number => groups.reduce((total, group) => total + group[count], 0);
  return (
    <table>
      <thead>
        <tr>
          <th scope="col">Constraint group</th>
          <th scope="col">Variables</th>
          <th scope="col">Clauses</th>
        </tr>
      </thead>
      <tbody>
        {groups.map((group) => (
          <SizeRow key={group.name} {...group} />
        ))}
      </tbody>
      <tfoot>
        <SizeRow name="in all" variables={sum("variables")} clauses={sum("clauses")} />
      </tfoot>
    </table>
  );
}
