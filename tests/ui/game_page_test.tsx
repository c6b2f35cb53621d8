/** @jsxRuntime automatic */
/** @jsxImportSource preact */
import { Game } from "@basalt/core";
import { HealthBar, pageSeed, playPage, ResultDialog, shadowSizeForScreen } from "@basalt/ui";
import {
  assertEquals,
  assertNotEquals,
  assertRejects,
  assertStringIncludes,
  assertThrows,
} from "@std/assert";
import { eachStep } from "./fixtures.ts";
import { define, Page } from "./page.ts";
import { Rig } from "./rig.ts";

class Device {
  drawn: Game | undefined;
  dispose(): void {}
}

class Viewer {
  constructor(readonly game: Game, readonly device: Device) {}
  draw(): void {
    this.device.drawn = this.game;
  }
  resize(): void {}
}

const basics = { features: [], open: () => new Device(), viewer: Viewer };

Deno.test("playPage boots the features with the address's seed, and runs and draws them", async () => {
  await using page = new Page();
  define(page.document, { URL: "http://localhost/?seed=7" });
  const numbers: number[] = [];
  const features = [eachStep((world) => numbers.push(world.random.next()))];
  const playing = await playPage({ ...basics, features, root: page.root, hud: <h1>Go</h1> });
  page.animate(3);
  using expected = Game.boot({ seed: 7 });
  assertEquals(numbers[0], expected.world.random.next());
  assertEquals([playing.device.drawn === playing.game, page.texts("h1")], [true, ["Go"]]);
  await playing.stop();
});

Deno.test("playPage refuses bad options by name", async () => {
  await using _page = new Page();
  const bad = { features: undefined, viewer: () => {}, open: 3, seed: 1, game: {}, huds: "" };
  for (const [name, value] of Object.entries(bad)) {
    await assertRejects(() => playPage({ ...basics, [name]: value }), Error, name);
  }
});

Deno.test("a seed that is not a whole number is reported on the page", async () => {
  await using page = new Page();
  define(page.document, { URL: "http://localhost/?seed=1.5" });
  assertThrows(pageSeed, RangeError, 'the seed "1.5"');
  assertStringIncludes(page.document.body.textContent, "not a whole number");
});

Deno.test("the shadow size follows the screen's longer side, in device pixels", async () => {
  await using page = new Page();
  const sizes = [[320, 480, 1], [320, 480, 2], [3840, 2160, 1]].map(([width, height, ratio]) => {
    define(page.window, { screen: { width, height }, devicePixelRatio: ratio });
    return shadowSizeForScreen();
  });
  assertEquals(sizes, [512, 1024, 2048]);
});

/** The first random numbers of two games that Play again starts, at different times. */
async function firstNumbersAt(address: string): Promise<number[]> {
  await using rig = new Rig([]);
  define(rig.document, { URL: address });
  rig.mount(rig.game, <ResultDialog title="Over" />);
  const numbers = [];
  for (let games = 0; games < 2; games++) {
    await new Promise((resolve) => setTimeout(resolve, 3));
    rig.click("Play again");
    numbers.push(rig.game.world.random.next());
  }
  return numbers;
}

Deno.test("Play again takes a new seed, unless the page names one", async () => {
  assertNotEquals(...await firstNumbersAt("http://localhost/"));
  assertEquals(...await firstNumbersAt("http://localhost/?seed=4"));
});

Deno.test("a result shows its title, its line and its button", async () => {
  await using rig = new Rig([]);
  rig.mount(rig.game, <ResultDialog title="Won" button="Once more">{0}</ResultDialog>);
  assertEquals(rig.texts("h2, p, button"), ["Won", "0", "Once more"]);
});

Deno.test("a health bar is filled to its share, within its ends", async () => {
  await using rig = new Rig([]);
  const shown = [30, -5, 99].map((value) => {
    rig.mount(rig.game, <HealthBar value={value} max={40} width={46} />);
    const bar = rig.find("[role=meter][aria-label=Health]");
    assertEquals(bar.style.width, "46px");
    return [bar.getAttribute("aria-valuenow"), rig.find("[role=meter] > div").style.width];
  });
  assertEquals(shown, [["30", "75%"], ["0", "0%"], ["40", "100%"]]);
  assertThrows(() => HealthBar({ value: NaN, max: 1 }), RangeError, "value");
  assertThrows(() => HealthBar({ value: 1, max: 0 }), RangeError, "max");
});
