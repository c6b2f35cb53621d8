import { type Feature, Game, type GameBuilder } from "@basalt/core";
import { assert, assertEquals, assertFalse } from "@std/assert";
import { towerDefense } from "../../examples/tower_defense/game.ts";
import { EXAMPLE, shippedLevel } from "./fixtures.ts";

const FEATURES = ["creeps.ts", "towers.ts", "rules.ts", "bot.ts"];
const SHARED = ["shared.ts", "events.ts", "level.ts"];

interface Source {
  /** From the example's folder, as are `imports` that are not packages. */
  readonly path: string;
  readonly code: string;
  readonly imports: string[];
}

/** A module of the example and all that it imports from there. */
function sourcesFrom(path: string, found = new Map<string, Source>()): Map<string, Source> {
  const url = new URL(path, EXAMPLE);
  const code = Deno.readTextFileSync(url).replace(/\/\*[^]*?\*\/|\/\/.*/g, "");
  const imports = [...code.matchAll(/(?:from |import |import\()"([^"]+)"/g)].map(([, name]) =>
    name.startsWith(".") ? new URL(name, url).href.replace(EXAMPLE.href, "") : name
  );
  found.set(path, { path, code, imports });
  for (const next of imports) {
    if (next.endsWith(".ts") && !found.has(next)) sourcesFrom(next, found);
  }
  return found;
}

const sources = [...sourcesFrom("game.ts").values()];

for (const file of [...FEATURES, ...SHARED]) {
  Deno.test(`${file} imports only the shared files and the engine`, () => {
    const allowed = [...SHARED, "@basalt/core", "@basalt/scene"];
    const { imports } = sources.find(({ path }) => path === file)!;
    assert(imports.length > 0);
    assertEquals(imports.filter((name) => !allowed.includes(name)), []);
  });
}

Deno.test("the simulation uses no host API and no unportable math", () => {
  const banned =
    /\b(Deno|console|performance|Date)\b|\*\*|#\w|\bMath\.(?!(sqrt|abs|min|max|floor|ceil|round)\b)/;
  for (const { path, code } of sources) assertFalse(banned.test(code), path);
});

Deno.test("every class of the simulation is registered", () => {
  const registered: string[] = [];
  const spy: Feature = (game) => {
    const builder: GameBuilder = new Proxy(game, {
      get: (_game, key: keyof GameBuilder) =>
        key === "world" ? game.world : (...args: [object]) => {
          if (key === "register") registered.push(...Object.keys(args[0]));
          Reflect.apply(game[key], game, args);
          return builder;
        },
    });
    for (const feature of towerDefense(shippedLevel("meadow"), { bot: true })) feature(builder);
  };
  Game.boot({ features: [spy] }).dispose();

  const classes = sources.flatMap(({ code }) => code.match(/(?<=\bclass )\w+/g) ?? []);
  assertEquals(registered.sort(), classes.sort());
});
