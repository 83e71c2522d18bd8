import type { JSX, TargetedEvent } from "preact";
import { useId, useRef } from "preact/hooks";

import type { Row } from "../../view";
import { isSettled, send } from "../connection";
import { ActionButton } from "./ActionButton";
import { Message } from "./Message";

/** One field of a form. */
export function FormRow({ row, label = row.label }: { row: Row; label?: string }): JSX.Element {
  const id = useId();
  const { field, input, widget } = row;
  const remark = row.error ?? row.warning;
  const shared = {
    id,
    "aria-label": row.label,
    "aria-invalid": row.error !== null,
    "aria-describedby": `${id}-remark`,
  };

  // While the app has yet to see the last key, the field keeps what has been typed.
  const typed = useRef("");
  if ("Text" in input && (isSettled() || document.activeElement?.id !== id))
    typed.current = input.Text.text;
  const onInput = ({
    currentTarget,
  }: TargetedEvent<HTMLInputElement | HTMLTextAreaElement>): void => {
    typed.current = currentTarget.value;
    send({ Type: [field, currentTarget.value] });
  };

  if ("Choice" in input && widget === "Switch") {
    return (
      <label class="switch">
        <input
          type="checkbox"
          checked={input.Choice.chosen === 1}
          onChange={({ currentTarget }) => send({ Choose: [field, Number(currentTarget.checked)] })}
        />
        {label}
      </label>
    );
  }

  let control: JSX.Element;
  if ("Choice" in input) {
    control = (
      <select
        {...shared}
        value={input.Choice.chosen}
        onChange={({ currentTarget }) => send({ Choose: [field, currentTarget.selectedIndex] })}
      >
        {input.Choice.options.map((option, index) => (
          <option key={index} value={index}>
            {option}
          </option>
        ))}
      </select>
    );
  } else if (widget === "Lines") {
    control = (
      <textarea
        {...shared}
        rows={3}
        spellcheck={false}
        placeholder={input.Text.placeholder}
        value={typed.current}
        onInput={onInput}
      />
    );
  } else if (typeof widget === "object") {
    const { least, most, unit } = widget.Slider;
    const value = typed.current || input.Text.placeholder;
    control = (
      <>
        <input {...shared} type="range" min={least} max={most} value={value} onInput={onInput} />
        <span class="reading" aria-hidden="true">
          {value}
          {unit}
        </span>
      </>
    );
  } else {
    control = (
      <>
        <input
          {...shared}
          type="text"
          list={`${id}-list`}
          autocomplete="off"
          spellcheck={false}
          placeholder={input.Text.placeholder}
          value={typed.current}
          onInput={onInput}
        />
        <datalist id={`${id}-list`}>
          {input.Text.earlier.map((text) => (
            <option key={text} value={text} />
          ))}
        </datalist>
      </>
    );
  }
  return (
    <div class="field">
      <label for={id}>{label}</label>
      <div class="control">
        {control}
        {row.helper && <ActionButton action={row.helper} />}
      </div>
      <p id={`${id}-remark`} class={row.error ? "remark bad" : "remark wary"} aria-live="polite">
        {remark && <Message text={remark} />}
      </p>
    </div>
  );
}
