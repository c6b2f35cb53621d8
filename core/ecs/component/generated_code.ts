/**
 * All of the engine's generated code. A JavaScript engine optimises each function in the source for
 * the shapes and callees that it has seen, so one accessor or loop that every component shares is
 * slow for all of them. These functions make a private copy instead. Each returns `undefined` where
 * a Content Security Policy forbids that, and the caller then uses plain code that does the same.
 *
 * A user's text goes into the source only through `JSON.stringify`.
 *
 * @module
 */
import { differs } from "../../math/differs.ts";
import { type Bitset, lowestBit } from "../entity/bitset.ts";
import { BLOCK_ROWS, BLOCK_SHIFT, type Entity, ROW_COUNT } from "../entity/entity.ts";
import { slotGeneration } from "../entity/entity_table.ts";
import { BOOL, type ColumnArray, F32, type Field } from "./field.ts";

/**
 * A class of views, with a getter and a setter for each field that the caller must still define on
 * it.
 */
export interface ViewCode<Make> {
  readonly ViewClass: { readonly prototype: object };
  readonly make: Make;
  readonly accessors: readonly PropertyDescriptor[];
}

/** What `each` passes for a component: a view of its row, its instance, or `true` for a tag. */
export type ValueKind = "view" | "instance" | "tag";

export type Visitor = (entity: Entity, ...values: unknown[]) => unknown;

/** Visits the rows of `spans`. Each of `sources` is a view to move, pages of instances, or `true`. */
export type Loop = (
  visit: Visitor,
  slots: Int32Array,
  spans: Int32Array,
  spansLength: number,
  sources: readonly unknown[],
) => Entity | undefined;

export type PartMaker<Part> = (values?: Record<string, unknown>) => Part;

/** Stores one value for each field in a row of some columns, and tells whether any had changed. */
export type RowUpdater = (columns: object, row: number, values: Float64Array) => boolean;

/**
 * Compares some fields with their copies, in the rows of one block that are set in `words`. It adds
 * the rows that differ to `found`, and with `shouldUpdate` it copies them.
 */
export type BlockComparer = (
  words: Int32Array,
  block: number,
  found: Bitset,
  shouldUpdate: boolean,
) => void;

interface Definition {
  readonly fields: readonly Field[];
  readonly defaults: readonly number[];
}

let isForbidden = false;
let copies = 0;

function evaluate<T>(body: string, scope: Record<string, unknown>): T | undefined {
  if (isForbidden) return undefined;
  // Functions with identical source would share the optimiser's type feedback.
  const source = `"use strict"; /* ${copies++} */ ${body}`;
  try {
    return new Function(...Object.keys(scope), source)(...Object.values(scope));
  } catch (error) {
    if (error instanceof SyntaxError) throw error;
    isForbidden = true;
    return undefined;
  }
}

/** The code of a `BorrowedView`. Each column is a property of the view, which saves a load. */
export function generateBorrowedView<Make>(fields: readonly Field[]): ViewCode<Make> | undefined {
  const columns = fields.map((_, index) => `this.$${index} = columns[${index}];`);
  const body = `
    class ColumnView {
      constructor(columns) { this.$row = 0; ${columns.join(" ")} }
    }
    const make = (columns) => new ColumnView(columns);
    return { ViewClass: ColumnView, make, accessors: ${
    accessors(fields, (index) => `this.$${index}`)
  } };`;
  return evaluate(body, {});
}

/** The code of an `EntityView`. It calls `refuse` with itself once its entity is gone. */
export function generateEntityView<Make>(
  fields: readonly Field[],
  refuse: (view: never) => never,
): ViewCode<Make> | undefined {
  const columnAt = (index: number): string => `checkedColumns(this)[${index}]`;
  const body = `
    class ColumnView {
      constructor(store, row, generation) { this.$store = store; this.$row = row; this.$generation = generation; }
    }
    function checkedColumns(view) {
      const { entities, arrays } = view.$store;
      return slotGeneration(entities.slots[view.$row]) === view.$generation ? arrays : refuse(view);
    }
    const make = (store, row, generation) => new ColumnView(store, row, generation);
    return { ViewClass: ColumnView, make, accessors: ${accessors(fields, columnAt)} };`;
  return evaluate(body, { slotGeneration, refuse });
}

function accessors(fields: readonly Field[], columnAt: (index: number) => string): string {
  const list = fields.map(({ code }, index) => {
    const cell = `${columnAt(index)}[this.$row]`;
    return code === BOOL
      ? `{ get() { return ${cell} !== 0; }, set(value) { ${cell} = value ? 1 : 0; } }`
      : `{ get() { return ${cell}; }, set(value) { ${cell} = value; } }`;
  });
  return `[${list}]`;
}

/**
 * Generates the function that makes a layout's parts. It stores numbers for float fields directly,
 * and calls `check` to encode any other value. It passes unusual or invalid arguments to `plain`.
 */
export function generatePartMaker<Layout extends Definition, Part>(
  layout: Layout,
  Part: new (layout: Layout, values: readonly number[]) => Part,
  check: (index: number, value: unknown) => number,
  plain: PartMaker<Part>,
): PartMaker<Part> | undefined {
  const { fields, defaults } = layout;
  const cases = fields.map(({ name, code }, index) => {
    const checked = `check(${index}, value)`;
    const stored = code <= F32 ? `typeof value === "number" ? value : ${checked}` : checked;
    return `if (name === ${JSON.stringify(name)}) encoded[${index}] = ${stored}; else `;
  });
  // The fractional literals make V8 use an array of doubles, so that readers see one array kind.
  const body = `
    return (values) => {
      if (typeof values !== "object" || values === null) return plain(values);
      const encoded = [${fields.map(() => 0.5)}];
      ${fields.map((_, index) => `encoded[${index}] = defaults[${index}];`).join(" ")}
      for (const name in values) {
        const value = values[name];
        ${cases.join("")} return plain(values);
      }
      return new Part(layout, encoded);
    };`;
  return evaluate(body, { layout, defaults, Part, check, plain });
}

/** A loop for one callback, which the optimiser can then inline. With `until` it stops at true. */
export function generateLoop(kinds: readonly ValueKind[], until: boolean): Loop | undefined {
  const sources = kinds.map((_, index) => `source${index}`);
  const moves = sources.filter((_, index) => kinds[index] === "view")
    .map((view) => `${view}.$row = row;`);
  const values = sources.map((source, index) =>
    kinds[index] === "instance"
      ? `${source}[row >> ${BLOCK_SHIFT}][row & ${BLOCK_ROWS - 1}]`
      : source
  );
  const call = `visit(${["entity", ...values]})`;
  // `handleOf` is inlined by hand, because V8 hoists checks out of a loop only while the loop is
  // small.
  const body = `
    return function each(visit, slots, spans, spansLength, sources) {
      ${sources.map((source, index) => `const ${source} = sources[${index}];`).join(" ")}
      for (let span = 0; span < spansLength; span += 2) {
        for (let row = spans[span], end = spans[span + 1]; row < end; row++) {
          const entity = (slots[row] >> 2) * ${ROW_COUNT} + row;
          ${moves.join(" ")}
          ${until ? `if (${call}) return entity;` : `${call};`}
        }
      }
    };`;
  return evaluate(body, {});
}

/** Spells out each field, because a loop over the columns is slower. */
export function generateRowUpdater(fields: readonly Field[]): RowUpdater | undefined {
  const cells = fields.map(({ name }) => `columns[${JSON.stringify(name)}][row]`);
  const comparisons = cells.map((cell, index) => `differs(${cell}, values[${index}])`);
  const stores = cells.map((cell, index) => `${cell} = values[${index}];`);
  const body = `
    return function updateRow(columns, row, values) {
      if (!(${comparisons.join(" || ") || false})) return false;
      ${stores.join(" ")}
      return true;
    };`;
  return evaluate(body, { differs });
}

/**
 * Reads all of a row's fields in one pass. The code is for these very arrays, which lets the
 * optimiser treat their addresses and lengths as constants, and run at the speed of memory.
 */
export function generateBlockComparer(
  present: readonly ColumnArray[],
  copies: readonly ColumnArray[],
): BlockComparer | undefined {
  const join = (code: (field: number) => string, joint: string): string =>
    present.map((_, field) => code(field)).join(joint);
  const areEqual = join((field) => `now${field}[row] === old${field}[row]`, " && ");
  const body = `
    ${join((field) => `const now${field} = present[${field}];`, " ")}
    ${join((field) => `const old${field} = copies[${field}];`, " ")}
    function findUnequal(row, end) {
      while (row < end && ${areEqual}) row++;
      return row;
    }
    return function compareBlock(words, block, found, shouldUpdate) {
      const lastWord = (block << 5) + 31;
      for (let word = block << 5; word <= lastWord; word++) {
        if (words[word] === 0) continue;
        let row = (word << 5) + lowestBit(words[word]);
        while (word < lastWord && words[word + 1] === -1) word++;
        const end = (word << 5) + 32 - Math.clz32(words[word]);
        for (; (row = findUnequal(row, end)) < end; row++) {
          if ((words[row >> 5] & 1 << row) === 0) continue;
          if (!(${
    join((field) => `differs(now${field}[row], old${field}[row])`, " || ")
  })) continue;
          found.add(row);
          if (shouldUpdate) { ${join((field) => `old${field}[row] = now${field}[row];`, " ")} }
        }
      }
    };`;
  return evaluate(body, { present, copies, differs, lowestBit });
}
