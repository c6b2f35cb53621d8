/** The code of a new game. It is text here, since a module from a registry has no folder to copy. */

const RULES = `/** The whole game. Nothing here draws, so it runs in a test as it does on a page. */
import { playSound } from "@basalt/audio";
import {
  actions,
  type GameBuilder,
  inState,
  Schedules,
  states,
  tag,
  type World,
} from "@basalt/core";
import { Transform, Velocity } from "@basalt/scene";

export const ISLAND_RADIUS = 6;
export const ROUND_SECONDS = 30;
const PUSH = 36;
const DRAG = 4;
const REACH = 0.9;
const GEM_COUNT = 5;

export const Action = actions("Action", ["moveX", "moveZ"]);
export const Status = states("Status", ["playing", "over"]);
export const Ball = tag("Ball");
export const Gem = tag("Gem");

export class Round {
  score = 0;
  secondsLeft = ROUND_SECONDS;
}

export function installRules(game: GameBuilder): void {
  // List each class of component, resource or event here, so that saves and edits can keep it.
  game.register({ Round });
  game.world.insert(new Round());
  game.addState(Status.playing);
  game.addSystem(Schedules.startup, setUp);
  for (const system of [roll, collect, countDown]) {
    game.addSystem(Schedules.fixedUpdate, system, { runIf: inState(Status.playing) });
  }
}

function setUp(world: World): void {
  world.spawn([Ball, Transform({ y: 0.5 }), Velocity]);
  for (let count = 0; count < GEM_COUNT; count++) dropGem(world, 0, 0);
}

/** Somewhere on the island, clear of the ball. */
function dropGem(world: World, ballX: number, ballZ: number): void {
  const edge = ISLAND_RADIUS - 0.6;
  let x, z;
  do {
    x = world.random.range(-edge, edge);
    z = world.random.range(-edge, edge);
  } while (lengthOf(x, z) > edge || lengthOf(x - ballX, z - ballZ) < 2 * REACH);
  world.spawn([Gem, Transform({ x, y: 0.6, z })]);
}

function roll(world: World): void {
  const input = world.axes(Action);
  const { dt } = world;
  world.query(Transform, Velocity).having(Ball).each((_ball, at, speed) => {
    speed.vx += (PUSH * input.value("moveX") - DRAG * speed.vx) * dt;
    speed.vz += (PUSH * input.value("moveZ") - DRAG * speed.vz) * dt;
    at.x += speed.vx * dt;
    at.z += speed.vz * dt;
    const beyond = Math.max(1, lengthOf(at.x, at.z) / (ISLAND_RADIUS - 0.5));
    at.x /= beyond;
    at.z /= beyond;
  });
}

function collect(world: World): void {
  world.query(Transform).having(Ball).each((_ball, { x, z }) => {
    world.query(Transform).having(Gem).each((gem, at) => {
      if (lengthOf(at.x - x, at.z - z) > REACH) return;
      world.resource(Round).score += 1; // Change this while you play, and save the file.
      playSound(world, "score", { pitch: [0.95, 1.05] }); // Sound never changes the state.
      world.despawn(gem);
      dropGem(world, x, z);
    });
  });
}

function countDown(world: World): void {
  const round = world.resource(Round);
  round.secondsLeft = Math.max(0, round.secondsLeft - world.dt);
  if (round.secondsLeft === 0) world.setState(Status.over);
}

/** Math.hypot differs between browsers in its last bit, and this does not. */
function lengthOf(x: number, z: number): number {
  return Math.sqrt(x * x + z * z);
}
`;

const RULES_TEST = `import assert from "node:assert/strict";
import { AudioMixer, installAudio } from "@basalt/audio";
import { explore } from "@basalt/core/batch";
import { TestGame } from "@basalt/core/testing";
import { Transform } from "@basalt/scene";
import { Action, Ball, Gem, installRules, Round, ROUND_SECONDS, Status } from "./rules.ts";

Deno.test("rolling into a gem scores, with a sound", () => {
  const audio = installAudio({ sounds: ["score"] });
  using game = TestGame.headless({ features: [installRules, audio], seed: 7 });
  const { world } = game;
  const ball = world.query(Ball).entities()[0];
  const gem = world.query(Gem).entities()[0];
  game.pumpUntil(() => {
    if (!world.isAlive(gem)) return true;
    const from = world.get(ball, Transform);
    const to = world.get(gem, Transform);
    world.axes(Action).setValue("moveX", Math.sign(to.x - from.x));
    world.axes(Action).setValue("moveZ", Math.sign(to.z - from.z));
    return false;
  });
  assert.ok(world.resource(Round).score > 0);
  assert.equal(world.resource(AudioMixer).played[0]?.name, "score");
});

Deno.test("the round ends when its time is up", () => {
  using game = TestGame.headless({ features: [installRules] });
  game.step(60 * (ROUND_SECONDS - 1));
  assert.equal(game.world.state(Status), Status.playing);
  game.step(60 * 2);
  assert.equal(game.world.state(Status), Status.over);
});

Deno.test("random play finds no bug", async () => {
  const module = new URL("./explore.ts", import.meta.url);
  const failure = await explore({ module, seeds: 10, ticks: 60 * (ROUND_SECONDS + 1) });
  if (failure) assert.fail(failure.report);
});
`;

const EXPLORE =
  `/** What a player may do, and what must always be true. Try \`deno task headless --explore\`. */
import type { World } from "@basalt/core";
import type { ExploreModule } from "@basalt/core/batch";
import { Transform } from "@basalt/scene";
import { Action, Ball, installRules, ISLAND_RADIUS, Status } from "./rules.ts";

export const features = [installRules];

export const controls: ExploreModule["controls"] = [
  { actions: Action, axes: { moveX: [-1, 1], moveZ: [-1, 1] } },
];

export const invariants: ExploreModule["invariants"] = {
  "the ball is on the island"(world) {
    const { x, z } = world.get(world.single(Ball), Transform);
    return Math.hypot(x, z) < ISLAND_RADIUS || \`it is at \${x}, \${z}\`;
  },
};

export function isOver(world: World): boolean {
  return world.state(Status) === Status.over;
}
`;

const LOOKS =
  `/** How the game is drawn. All of it is transient, so it never changes a save or a test. */
import { type GameBuilder, Schedules, type World } from "@basalt/core";
import { dress } from "@basalt/render";
import { installDaylight } from "@basalt/render/effects";
import * as THREE from "@basalt/render/three";
import { Camera, Renderable, Transform, View } from "@basalt/scene";
import { Ball, Gem, ISLAND_RADIUS } from "./rules.ts";

class Spin {
  static readonly transient = true;
  angle = 0;
}

export function installLooks(game: GameBuilder): void {
  daylight(game);
  dressBall(game);
  dressGems(game);
  game.addSystem(Schedules.startup, setScene, { transient: true })
    .addSystem(Schedules.update, spin, { transient: true })
    .addSystem(Schedules.update, fitIsland, { transient: true });
}

// The camera looks down, so a sky of one colour serves as the sea.
const daylight = installDaylight({ colors: { day: { sky: [[0, 0x4aa3d8]] } }, fog: false });

const dressBall = dress(Ball, (_world, _ball, _tag, attach) => {
  attach([Transform, Renderable.from({ mesh: "sphere", color: 0xf0564a })]);
});

const dressGems = dress(Gem, (_world, _gem, _tag, attach) => {
  const size = Transform({ scaleX: 0.5, scaleY: 0.5, scaleZ: 0.5 });
  attach([size, Renderable.from({ mesh: "box", color: 0xffc845 }), new Spin()]);
});

function setScene(world: World): void {
  const scene = world.resource(THREE.Scene);
  scene.add(disc(ISLAND_RADIUS, 0, 0x6cb85c), disc(ISLAND_RADIUS + 0.9, -0.4, 0xe8d5a0));
  // Without the option an entity is part of the state, so an edit to it would not show.
  world.spawn([Transform, Camera], { transient: true });
}

function disc(radius: number, top: number, color: number): THREE.Mesh {
  const shape = new THREE.CylinderGeometry(radius, radius + 0.2, 0.4, 64);
  const mesh = new THREE.Mesh(shape, new THREE.MeshLambertMaterial({ color }));
  mesh.position.y = top - 0.2;
  mesh.receiveShadow = true;
  return mesh;
}

function spin(world: World): void {
  world.query(Transform, Spin).each((_gem, at, spin) => {
    spin.angle += 2 * world.dt;
    at.setEuler({ yaw: spin.angle, pitch: 0.62, roll: Math.PI / 4 });
  });
}

/** A narrow window needs the camera further off. */
function fitIsland(world: World): void {
  const { aspect = 1 } = world.resource(View);
  const distance = 2.3 * ISLAND_RADIUS * Math.max(1, 1.05 / aspect);
  world.query(Transform).having(Camera).each((_camera, at) => {
    at.y = 0.75 * distance;
    at.z = 0.7 * distance;
    at.lookAt(0, -1.2, 0);
  });
}
`;

const HUD =
  `import { GameMenu, ResultDialog, TouchStick, useGameState, useWorld } from "@basalt/ui";
import { Round, Status } from "./rules.ts";

export function Hud() {
  const status = useGameState(Status);
  const score = useWorld((world) => world.resource(Round).score);
  const seconds = useWorld((world) => Math.ceil(world.resource(Round).secondsLeft));
  return (
    <>
      <div class="score basalt-panel">
        <span class="gems">Score {score}</span>
        <span>{seconds} s</span>
      </div>
      <TouchStick />
      {status === Status.over ? <ResultDialog title={\`You scored \${score}\`} /> : (
        <GameMenu
          controls={{ "WASD or arrows": "Roll to the gems", Esc: "Pause" }}
          touchControls={{ Stick: "Roll to the gems" }}
          saveSlot="gems"
        />
      )}
    </>
  );
}
`;

const PLAY =
  `/** Puts the game on the page. After an edit this runs again, and \`play\` keeps the state. */
import { installAudio, loadSounds } from "@basalt/audio";
import { openDevice } from "@basalt/backend";
import { Game } from "@basalt/core";
import { installRender, Viewer } from "@basalt/render";
import { bind, play } from "@basalt/ui";
import { Hud } from "./hud.tsx";
import { installLooks } from "./looks.ts";
import { Action, installRules } from "./rules.ts";

const audio = installAudio({ sounds: await loadSounds({ score: "assets/score.wav" }) });

const controls = bind(Action, {
  axes: {
    moveX: { KeyA: -1, KeyD: 1, ArrowLeft: -1, ArrowRight: 1, StickX: 1, PadLeftX: 1 },
    moveZ: { KeyW: -1, KeyS: 1, ArrowUp: -1, ArrowDown: 1, StickY: 1, PadLeftY: 1 },
  },
});

await play({
  game: Game.boot({ features: [installRules, installRender(), installLooks, audio], seed: 7 }),
  open: openDevice,
  view: (game, device) => new Viewer(game, device),
  hud: <Hud />,
  input: [controls],
});
`;

const MAIN =
  `/** The command line: a bot plays one round with no screen. Try \`deno task headless --help\`. */
import type { World } from "@basalt/core";
import { runHeadless } from "@basalt/dev/headless";
import { Transform } from "@basalt/scene";
import { Action, Ball, Gem, installRules, Round, Status } from "./rules.ts";

await runHeadless(import.meta, {
  name: "Gems",
  command: "deno task headless",
  features: () => [installRules],
  // Imported here, so that three.js is loaded only for --screenshot.
  async presentation() {
    const { installRender } = await import("@basalt/render");
    const { installLooks } = await import("./looks.ts");
    return [installRender(), installLooks];
  },
  explore: { module: new URL("./explore.ts", import.meta.url) },
  input: chaseGem,
  outcome: (world) =>
    world.state(Status) === Status.over ? \`scored \${world.resource(Round).score}\` : undefined,
});

function chaseGem(world: World): void {
  const ball = world.get(world.single(Ball), Transform);
  const gem = world.get(world.query(Gem).entities()[0], Transform);
  world.axes(Action).setValue("moveX", Math.sign(gem.x - ball.x));
  world.axes(Action).setValue("moveZ", Math.sign(gem.z - ball.z));
}
`;

export const CODE_FILES: Readonly<Record<string, string>> = {
  "rules.ts": RULES,
  "rules_test.ts": RULES_TEST,
  "explore.ts": EXPLORE,
  "looks.ts": LOOKS,
  "hud.tsx": HUD,
  "play.tsx": PLAY,
  "main.ts": MAIN,
};
