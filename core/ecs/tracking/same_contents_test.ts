import { assertEquals } from "@std/assert";
import { Score } from "../../fixtures_test.ts";
import { GameTimer } from "../../values/game_timer.ts";
import { TypeRegistry } from "../registry/type_registry.ts";
import { ContentComparer } from "./same_contents.ts";

const comparer = new ContentComparer(new TypeRegistry(), true);

Deno.test("objects that a snapshot copies are compared by their contents, at any depth", () => {
  const makers: ((value: number) => unknown)[] = [
    (value) => ({ list: [[value]] }),
    (value) => new Array(value),
    (value) => new Map([["key", { value }]]),
    (value) => new Set([value]),
    (value) => new Date(value),
    (value) => Float32Array.of(NaN, value),
    (value) => Uint8Array.of(value).buffer,
    (value) => new DataView(Uint8Array.of(value).buffer),
    (value) => new GameTimer(value),
    (value) => {
      const last = { value, next: {} };
      let first: object = last;
      for (let depth = 0; depth < 20_000; depth++) first = { next: first };
      return last.next = first;
    },
  ];
  for (const make of makers) {
    const outcomes = [comparer.areSame(make(1), make(1)), comparer.areSame(make(1), make(2))];
    assertEquals(outcomes, [true, false], String(make));
  }
});

Deno.test("an unregistered object is the same only as itself, and a transient one is hidden", () => {
  class Mesh {
    static readonly transient = true;
  }
  assertEquals(comparer.areSame(new Score(), new Score()), false);
  assertEquals(comparer.areSame([new Mesh()], [undefined]), true);
  assertEquals(comparer.areSame(new Set([new Mesh()]), new Set()), true);
  assertEquals(
    new ContentComparer(comparer.registry, false).areSame(new Mesh(), new Mesh()),
    false,
  );
});
