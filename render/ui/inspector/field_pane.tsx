/** @jsxRuntime automatic */
/** @jsxImportSource preact */
/** The tools for one field: its value, an editor, its last change and its plot. */
import type { Change } from "@basalt/core";
import type { ComponentChildren } from "preact";
import { useLayoutEffect, useState } from "preact/hooks";
import { useFrame, useGame } from "../read/game_scope.ts";
import { useWorld } from "../read/use_world.ts";
import { type Attempts, useAttempts } from "./attempts.tsx";
import { summaryOf } from "./contents.ts";
import {
  type Editable,
  editField,
  type Field,
  isEditable,
  labelOfOwner,
  lastChangeOf,
  nameOfField,
  parseNumber,
  readField,
} from "./field.ts";
import { Plot } from "./plot.tsx";
import { isTraveling, seek, usePosition } from "./time_travel.ts";
import { Value } from "./value_tree.tsx";

/** A longer string is not edited on one line. Nor is one with a line break, which an input drops. */
const MAX_EDITED_LENGTH = 10_000;

interface FieldPaneProps {
  readonly field: Field;
  readonly onClose: () => void;
}

/** What "Why?" found. */
interface Answer {
  readonly change: Change | undefined;
  readonly firstTick: number;
  readonly askedAt: number;
}

export function FieldPane({ field, onClose }: FieldPaneProps): ComponentChildren {
  const game = useGame();
  const { attempt, button, alert } = useAttempts();
  const { timeline, tick, firstTick, paused } = usePosition(game);
  const { value, summary } = useWorld((world) => {
    const value = readField(world, field);
    if (isEditable(value)) return { value, summary: summaryOf(value) };
    if (value === undefined) return { summary: "Not present at this tick" };
    return { summary: field.path.length === 0 ? "Present" : summaryOf(value) };
  });
  const [answer, setAnswer] = useState<Answer | undefined>(undefined);
  const [isPlotted, setPlotted] = useState(false);
  useLayoutEffect(() => setAnswer(undefined), [game]);
  // A step or a load may replace the history that the answer came from.
  useFrame(({ jumped }) => {
    if (jumped ? !isTraveling(game) : game.world.tick !== tick) setAnswer(undefined);
  });

  function explain(): void {
    game.pause();
    setAnswer({ change: lastChangeOf(game, field), firstTick, askedAt: tick });
  }

  function edit(next: Editable): void {
    editField(game, field, next);
    setAnswer(undefined);
  }

  const name = nameOfField(field);
  const canEdit = timeline && paused && value !== undefined && field.path.length > 0 &&
    (typeof value !== "string" || value.length <= MAX_EDITED_LENGTH && !/[\r\n]/.test(value));
  return (
    <section class="basalt-field-pane" aria-label="Selected field">
      <div class="basalt-row basalt-heading">
        <h3>
          {name} <small>{labelOfOwner(game.world, field)}</small>
        </h3>
        <button type="button" aria-label="Deselect the field" onClick={onClose}>×</button>
      </div>
      <div class="basalt-row">
        {canEdit
          ? <Editor {...{ name, value, attempt }} onEdit={edit} />
          : <output>{summary}</output>}
        {timeline && !paused && value !== undefined && field.path.length > 0 &&
          button("Edit", () => game.pause(), { title: "Pause, to edit the value" })}
        {timeline && button("Why?", explain, { title: "Find the system that last changed it" })}
        {timeline && (isPlotted || typeof value === "number") && (
          <button
            type="button"
            aria-pressed={isPlotted}
            onClick={() => setPlotted(!isPlotted)}
          >
            Plot
          </button>
        )}
      </div>
      {!timeline && <p>Click Keep history to edit this, plot it or ask why it changed.</p>}
      {alert}
      {timeline && answer && <Explanation answer={answer} button={button} />}
      {timeline && isPlotted && <Plot field={field} timeline={timeline} attempt={attempt} />}
    </section>
  );
}

interface EditorProps extends Pick<Attempts, "attempt"> {
  readonly name: string;
  readonly value: Editable;
  readonly onEdit: (value: Editable) => void;
}

function Editor({ name, value, attempt, onEdit }: EditorProps): ComponentChildren {
  const [text, setText] = useState(String(value));
  useLayoutEffect(() => setText(String(value)), [value]);
  function submit(event: Event): void {
    event.preventDefault();
    attempt(() => {
      // Setting the same value would discard the kept future for nothing.
      if (text === String(value)) return;
      onEdit(typeof value === "number" ? parseNumber(text, name) : text);
    });
  }
  if (typeof value === "boolean") {
    return (
      <label class="basalt-editor">
        <input
          type="checkbox"
          aria-label={name}
          checked={value}
          onChange={() => attempt(() => onEdit(!value))}
        />
        {String(value)}
      </label>
    );
  }
  return (
    <form class="basalt-editor" onSubmit={submit}>
      <input
        type="text"
        aria-label={name}
        autocomplete="off"
        autocapitalize="off"
        spellcheck={false}
        value={text}
        onInput={(event) => setText(event.currentTarget.value)}
      />
      <button type="submit">Set</button>
    </form>
  );
}

function Explanation(
  { answer, button }: { readonly answer: Answer } & Pick<Attempts, "button">,
): ComponentChildren {
  const game = useGame();
  const { change, firstTick, askedAt } = answer;
  return (
    <div class="basalt-row basalt-answer" role="status">
      {change
        ? (
          <>
            <p>
              <strong>{change.system}</strong> changed it at tick {change.tick}, from{" "}
              <Side value={change.before} /> to <Side value={change.after} />
            </p>
            {button(`Go to ${change.tick}`, () => seek(game, change.tick))}
          </>
        )
        : <p>Nothing changed it from tick {firstTick}, where the history starts, to {askedAt}.</p>}
    </div>
  );
}

function Side({ value }: { readonly value: unknown }): ComponentChildren {
  return value === undefined ? "nothing" : <Value value={value} />;
}
