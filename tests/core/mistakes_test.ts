/** What newcomers write by mistake. Each error must say what to write instead. */
import { every, type Feature, Game, not, Schedules, states, tag } from "@basalt/core";
import { assertThrows } from "@std/assert";

class Health {}
const Enemy = tag("Enemy");
const Status = states("Status", ["playing"]);
const wrong = (value: unknown) => value as never;
const gatedBy = (runIf: unknown): Feature => (game) =>
  game.addSystem(Schedules.update, () => {}, { runIf: wrong(runIf) });

const MISTAKES: Record<string, [Feature, string]> = {
  "parts outside a list": [
    ({ world }) => world.spawn(wrong(new Health()), wrong(Enemy)),
    "Put all the parts in one list",
  ],
  "registering a list": [(game) => game.register(wrong([Health])), "types need names"],
  "an uncalled every": [gatedBy(every), "every makes a run condition, but is not one"],
  "a state as a condition": [gatedBy(Status.playing), "Use inState(Status.playing)"],
  "a state inside not": [() => not(wrong(Status.playing)), "Use inState(Status.playing)"],
  "looping over a query": [
    ({ world }) => [...wrong(world.query(Enemy)) as unknown[]],
    "use each(), entities() or rows()",
  ],
};

for (const [name, [feature, advice]] of Object.entries(MISTAKES)) {
  Deno.test(`the error for ${name} gives the fix`, () => {
    assertThrows(() => Game.boot({ features: [feature] }), TypeError, advice);
  });
}
