/** @jsxRuntime automatic */
/** @jsxImportSource preact */
/** Shows any value as a tree. Only expanded nodes are read, so cycles and huge values are cheap. */
import { type Entity, NO_ENTITY } from "@basalt/core";
import { inspect, messageOf } from "@basalt/core/support";
import { type ComponentChildren, type Context, createContext, Fragment } from "preact";
import { useContext, useRef, useState } from "preact/hooks";
import { useGame } from "../read/game_scope.ts";
import { useWorld } from "../read/use_world.ts";
import { canExpand, contentsOf, type Entry, summaryOf, Verbatim } from "./contents.ts";
import { type Field, keyOfField } from "./field.ts";

/** More entries than this are split into ranges. */
const MAX_ENTRIES = 100;
/** A value with more entries than this is read again only every `SLOW_SECONDS`. */
const LARGE_SIZE = 5000;
const SLOW_SECONDS = 0.5;

/** The handler for a click on an entity link. */
export const ShowEntity: Context<(entity: Entity) => void> = createContext((_: Entity) => {});

export interface FieldSelection {
  /** What `keyOfField` gives for the selected field. */
  readonly key?: string;
  select(field: Field): void;
}

/** The selected field, and the handler for a click on one. */
export const SelectedField: Context<FieldSelection> = createContext<FieldSelection>({
  select() {},
});

interface FieldsProps {
  /** Where the value is in the game's state. Without it, its entries cannot be selected. */
  readonly field?: Field;
  readonly value: unknown;
  /** The fields that are declared to hold an entity. */
  readonly entityFields?: readonly string[];
  /** The values that contain this one, for detecting cycles. */
  readonly parents?: readonly unknown[];
  readonly range?: Range;
}

type Range = readonly [start: number, end: number];

/** The contents of a value or of a range of it: entries, or subranges if there are too many. */
export interface Listing {
  readonly size: number;
  readonly entries: readonly Entry[];
  readonly ranges: readonly Range[];
}

export function listEntries(value: unknown, [start, limit]: Range = [0, Infinity]): Listing {
  try {
    const { size, slice } = contentsOf(value);
    const end = Math.min(limit, size);
    if (end - start <= MAX_ENTRIES) return { size, entries: slice(start, end), ranges: [] };
    let step = MAX_ENTRIES;
    while (step * MAX_ENTRIES < end - start) step *= MAX_ENTRIES;
    const ranges: Range[] = [];
    for (let from = start; from < end; from += step) {
      ranges.push([from, Math.min(from + step, end)]);
    }
    return { size, entries: [], ranges };
  } catch (error) {
    return { size: 1, entries: [{ name: "unreadable", value: messageOf(error) }], ranges: [] };
  }
}

/** Shows the entries of a value, updated in every frame. */
export function LiveFields(props: FieldsProps): ComponentChildren {
  const isLarge = useRef(false);
  const listing = useWorld(() => listEntries(props.value, props.range), {
    every: isLarge.current ? SLOW_SECONDS : 0,
  });
  isLarge.current = listing.size > LARGE_SIZE;
  return <Fields {...props} listing={listing} />;
}

/** Shows the entries of a value as they were when it was read. */
export function Fields(props: FieldsProps & { readonly listing: Listing }): ComponentChildren {
  const { value, field, entityFields = [], parents = [], listing: { entries, ranges } } = props;
  const path = [...parents, value];
  if (entries.length + ranges.length === 0) return "{}";
  return (
    <span class="basalt-fields">
      <Punctuation text="{ " />
      {entries.map((entry, index) => (
        <Fragment key={keyOf(entry, index)}>
          {index > 0 && <Punctuation text=", " />}
          <EntryLine
            entry={entry}
            field={fieldOf(field, value, entry)}
            isEntity={entityFields.includes(entry.name!)}
            parents={path}
          />
        </Fragment>
      ))}
      {ranges.map((range) => (
        <span key={range[0]} class="basalt-field">
          <Expander label={`${range[0]} to ${range[1] - 1}`}>
            <LiveFields value={value} field={field} parents={parents} range={range} />
          </Expander>
        </span>
      ))}
      <Punctuation text=" }" />
    </span>
  );
}

interface EntryLineProps {
  readonly entry: Entry;
  readonly field: Field | undefined;
  readonly isEntity: boolean;
  readonly parents: readonly unknown[];
}

function EntryLine({ entry, field, isEntity, parents }: EntryLineProps): ComponentChildren {
  const { world } = useGame();
  const { name, key, value } = entry;
  const separator = name === undefined ? " => " : ": ";
  const label = name ?? (field ? summaryOf(key) : <Value value={key} parents={parents} />);
  const shown = isEntity
    ? <EntityLink entity={value as Entity} />
    : <Value value={value} field={field} parents={parents} />;
  // A value that has no button of its own is part of the field's, which makes a larger target.
  const isPlain = !isEntity && Object(value) !== value && !canExpand(value) &&
    !inspect(world).isEntity(value);
  return (
    <span class="basalt-field">
      <FieldButton field={field}>{label}{isPlain && separator}{isPlain && shown}</FieldButton>
      {!isPlain && separator}
      {!isPlain && shown}
    </span>
  );
}

/** The address of an entry. A Set's items have none, nor have a Map's under keys that are objects. */
function fieldOf(parent: Field | undefined, holder: unknown, entry: Entry): Field | undefined {
  if (!parent || typeof holder !== "object") return undefined;
  const within = (key: string | number): Field => ({ ...parent, path: [...parent.path, key] });
  const { name, key } = entry;
  if (name === undefined) {
    return typeof key === "string" || typeof key === "number" ? within(key) : undefined;
  }
  try {
    if (!Object.hasOwn(holder!, name)) return undefined;
    return within(Array.isArray(holder) || ArrayBuffer.isView(holder) ? Number(name) : name);
  } catch {
    // It is a proxy that refuses to be read.
    return undefined;
  }
}

interface FieldButtonProps {
  readonly field: Field | undefined;
  readonly children: ComponentChildren;
}

/** Makes its children select a field, if there is one. */
export function FieldButton({ field, children }: FieldButtonProps): ComponentChildren {
  const { key, select } = useContext(SelectedField);
  if (!field) return children;
  return (
    <button
      type="button"
      class="basalt-field-name"
      aria-current={key !== undefined && key === keyOfField(field)}
      onClick={() => select(field)}
    >
      {children}
    </button>
  );
}

/** A stable key, so that expanded entries stay expanded when a Map's entries move. */
function keyOf({ name, key }: Entry, index: number): string {
  return name ?? (typeof key === "object" ? `#${index}` : `${typeof key} ${String(key)}`);
}

/** Punctuation is visible only where the fields are on one line. */
function Punctuation({ text }: { readonly text: string }): ComponentChildren {
  return <span class="basalt-punctuation">{text}</span>;
}

interface ValueProps {
  readonly value: unknown;
  readonly field?: Field;
  readonly parents?: readonly unknown[];
}

export function Value({ value, field, parents = [] }: ValueProps): ComponentChildren {
  const { world } = useGame();
  // In a class, a handle is just a number. Show the number too, in case it is not a handle.
  if (inspect(world).isEntity(value)) {
    return [<EntityLink key="link" entity={value} />, ` (${value})`];
  }
  try {
    if (value instanceof Verbatim) return value.text;
    const summary = summaryOf(value);
    if (!canExpand(value)) return summary;
    if (parents.includes(value)) return `${summary} (circular)`;
    return (
      <Expander label={summary}>
        <LiveFields value={value} field={field} parents={parents} />
      </Expander>
    );
  } catch (error) {
    return `(unreadable: ${messageOf(error)})`;
  }
}

export function EntityLink({ entity }: { readonly entity: Entity }): ComponentChildren {
  const { world } = useGame();
  const show = useContext(ShowEntity);
  const label = inspect(world).labelOf(entity);
  if (entity === NO_ENTITY) return label;
  if (!world.isAlive(entity)) return `${label}, despawned`;
  // Not an anchor, which would change the page's address.
  return <button type="button" role="link" onClick={() => show(entity)}>{label}</button>;
}

interface ExpanderProps {
  readonly label: string;
  readonly children: ComponentChildren;
}

function Expander({ label, children }: ExpanderProps): ComponentChildren {
  const [isOpen, setOpen] = useState(false);
  return (
    <>
      <button type="button" aria-expanded={isOpen} onClick={() => setOpen(!isOpen)}>{label}</button>
      {isOpen && children}
    </>
  );
}
