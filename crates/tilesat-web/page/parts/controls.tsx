// Controls that show a value of the state, and report a wish to change it. They hold nothing themselves.

import type { ComponentChildren, VNode } from "preact";
import { useContext, useLayoutEffect, useRef } from "preact/hooks";
import { Notices, TabNotices, useNotices } from "./notices";

type TextProps = {
  name: string;
  label: string;
  help?: string;
  value: string;
  placeholder?: string;
  /** With this many it takes several lines. */
  rows?: number;
  kind?: "letters" | "code" | "digits" | "prose";
  onType(value: string): void;
  onEnter?(): void;
};

export function Text({ name, label, help, value, placeholder, rows, kind, onType, onEnter }: TextProps): VNode {
  const shared = {
    id: name,
    name,
    value,
    placeholder,
    class: kind,
    autocomplete: "off",
    autocapitalize: kind === "prose" ? "sentences" : "none",
    spellcheck: false,
    "aria-invalid": useNotices(name).some(({ isError }) => isError),
    "aria-describedby": `${name}-notices`,
    onInput: (event: Event) => onType((event.target as HTMLInputElement).value),
  } as const;
  const onKeyDown = (event: KeyboardEvent): void => {
    if (event.key === "Enter" && !event.isComposing) {
      onEnter?.();
    }
  };

  return (
    <div class="field">
      <label for={name}>
        {label} {help && <small>{help}</small>}
        {rows ? (
          <textarea {...shared} rows={rows} />
        ) : (
          <input {...shared} inputMode={kind === "digits" ? "numeric" : "text"} onKeyDown={onKeyDown} />
        )}
      </label>
      <Notices about={name} />
    </div>
  );
}

type TickProps = { name: string; label: string; isOn: boolean; onToggle(isOn: boolean): void };

export function Tick({ name, label, isOn, onToggle }: TickProps): VNode {
  return (
    <div class="field">
      <label class="tick">
        <input type="checkbox" name={name} value="true" checked={isOn} onChange={() => onToggle(!isOn)} />
        {label}
      </label>
      <Notices about={name} />
    </div>
  );
}

type ChoiceProps<Option extends string> = {
  name: string;
  label: string;
  value: Option;
  options: [Option, string][];
  onChoose(option: Option): void;
};

/** Buttons and not radio buttons, which would take the arrow keys from the games. */
export function Choice<Option extends string>({ name, label, value, options, onChoose }: ChoiceProps<Option>): VNode {
  return (
    <fieldset class={`choice ${name}`} aria-label={label}>
      {options.map(([option, text]) => (
        <button
          key={option}
          type="button"
          name={name}
          value={option}
          aria-pressed={option === value}
          onClick={() => onChoose(option)}
        >
          {text}
        </button>
      ))}
    </fieldset>
  );
}

type ButtonProps = { isMain?: boolean; isOff?: boolean; label?: string; onPress(): void; children: ComponentChildren };

export function Button({ isMain, isOff, label, onPress, children }: ButtonProps): VNode {
  return (
    <button type="button" class={isMain ? "main" : ""} disabled={isOff} aria-label={label} onClick={() => onPress()}>
      {children}
    </button>
  );
}

export function Buttons({ children }: { children: ComponentChildren }): VNode {
  return <div class="buttons">{children}</div>;
}

type FoldProps = { summary: string; isInUse: boolean; controls: string[]; children: ComponentChildren };

/** A part that is folded away until it is in use, or has a notice about one of its `controls`. */
export function Fold({ summary, isInUse, controls, children }: FoldProps): VNode {
  const details = useRef<HTMLDetailsElement>(null);
  const hasNotice = useContext(TabNotices).some(({ field }) => field !== null && controls.includes(field));

  useLayoutEffect(() => {
    if (details.current && (isInUse || hasNotice)) {
      details.current.open = true;
    }
  }, [isInUse, hasNotice]);

  return (
    <details ref={details}>
      <summary>{summary}</summary>
      {children}
    </details>
  );
}
