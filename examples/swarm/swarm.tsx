/**
 * A school of 100,000 entities circles a pond, and gathers round a lure that the player moves.
 *
 * @module
 */
import { installAudio, playSound, SoundSource } from "@basalt/audio";
import { openDevice } from "@basalt/backend";
import {
  actions,
  type Bundle,
  columns,
  every,
  Game,
  type GameBuilder,
  Schedules,
  StrictMath,
  tag,
  type World,
} from "@basalt/core";
import { installCulling } from "@basalt/culling";
import { dress, installRender, Viewer } from "@basalt/render";
import {
  burst,
  installDaylight,
  installParticles,
  installPostProcessing,
  particleEffect,
  ParticleEmitter,
  type SkyPalette,
} from "@basalt/render/effects";
import {
  Camera,
  CullState,
  installMovement,
  Renderable,
  Transform,
  Velocity,
  WorldTransform,
} from "@basalt/scene";
import { bind, GameMenu, play, TouchStick, useWorld } from "@basalt/ui";
import { useClickSound } from "../common/click_sound.ts";
import { loadExampleSounds } from "../common/sounds.ts";

/** Each large fish has two fins as its children, which makes 100,000 in all. */
const SMALL_FISH = 85_000;
const LARGE_FISH = 5000;
export const POND_RADIUS = 220;
const LURE_RADIUS = 14;
const LURE_SPEED = 30;
export const SWIM_SPEED = 7;
const COLORS = [0x2ec4b6, 0x3a86ff, 0x8d7bff, 0x48cae4];

export const Move = actions("Move", ["x", "z"]);
export const Lure = tag("Lure");

/** The distance from the middle of the pond at which a fish likes to swim. */
export const Orbit = columns("Orbit", { radius: "f64" });

export class Catch {
  /** How many fish are near the lure. */
  count = 0;
}

function fish({ random }: World, length: number, color?: number): Bundle {
  const radius = POND_RADIUS * Math.sqrt(random.range(0.001, 1));
  const angle = random.range(0, 2 * Math.PI);
  const band = Math.floor(radius / 9) % COLORS.length;
  const x = radius * StrictMath.cos(angle), z = radius * StrictMath.sin(angle);
  const size = { scaleX: length / 4, scaleY: length / 4, scaleZ: length };
  const look = Renderable.from({ mesh: "box", color: color ?? COLORS[band] });
  return [Transform({ x, y: random.range(-4, 0), z, ...size }), Velocity, Orbit({ radius }), look];
}

function setUp(world: World): void {
  const ball = Renderable.from({ mesh: "sphere", material: "unlit", color: 0xff4d6d });
  const lure = world.spawn([Lure, Transform({ y: 1, z: 90 })]);
  world.spawn([Transform.from({ scale: 2.5 }), ball], { parent: lure });
  const eye = Transform.from({ y: 48, z: 36, lookAt: [0, 0, 0] });
  world.spawn([eye, Camera.perspective({ far: 400 })], { parent: lure });

  world.spawnMany(SMALL_FISH, () => [fish(world, 0.8), CullState]);
  const fin = Renderable.from({ mesh: "box", color: 0xfff3c4 });
  for (let count = 0; count < LARGE_FISH; count++) {
    // With a WorldTransform each, culling need not walk the hierarchy.
    const parent = world.spawn([fish(world, 1.3, 0xffb627), CullState, WorldTransform]);
    for (const x of [-1, 1]) {
      const at = Transform({ x, z: 0.1, scaleY: 0.3, scaleZ: 0.25 });
      world.spawn([at, fin, CullState, WorldTransform], { parent });
    }
  }
}

function moveLure(world: World): void {
  const lure = world.get(world.single(Lure), Transform);
  for (const axis of ["x", "z"] as const) {
    const moved = lure[axis] + LURE_SPEED * world.axes(Move).value(axis) * world.dt;
    lure[axis] = Math.max(-POND_RADIUS, Math.min(POND_RADIUS, moved));
  }
}

/** A fish circles the middle of the pond, or the lure while that is near, and faces where it goes. */
function steer(world: World): void {
  const { x: lureX, z: lureZ } = world.get(world.single(Lure), Transform);
  const turn = 2 * world.dt;
  let caught = 0;
  world.query(Transform, Velocity, Orbit).each((_fish, at, velocity, orbit) => {
    const fromLureX = at.x - lureX, fromLureZ = at.z - lureZ;
    const isLured = fromLureX * fromLureX + fromLureZ * fromLureZ < LURE_RADIUS * LURE_RADIUS;
    if (isLured) caught++;
    const x = isLured ? fromLureX : at.x, z = isLured ? fromLureZ : at.z;
    const distance = Math.sqrt(x * x + z * z) + 1e-9;
    const wanted = isLured ? 2 + orbit.radius % 4 : orbit.radius;
    const outward = Math.max(-1, Math.min(1, (wanted - distance) / 4));
    const speed = SWIM_SPEED / distance;
    const vx = velocity.vx += ((outward * x - z) * speed - velocity.vx) * turn;
    const vz = velocity.vz += ((outward * z + x) * speed - velocity.vz) * turn;
    // The quaternion that turns -Z to the velocity is halfway between the two.
    const along = Math.sqrt(vx * vx + vz * vz) - vz + 1e-9;
    const length = Math.sqrt(vx * vx + along * along);
    at.qy = -vx / length;
    at.qw = along / length;
  });
  world.resource(Catch).count = caught;
}

export function installRules(game: GameBuilder): void {
  // The whole pond is within reach, so that what is out of sight swims on.
  for (const install of [installMovement(), installCulling({ activeDistance: 800 })]) install(game);
  game.register({ Catch }).world.insert(new Catch());
  game.addSystem(Schedules.startup, setUp)
    .addSystem(Schedules.fixedUpdate, moveLure)
    .addSystem(Schedules.fixedUpdate, steer, { after: moveLure });
}

/** Deep water is one dark colour in every direction. */
const DEEP_WATER: SkyPalette = {
  sky: [[0, 0x06182b]],
  light: 0xffffff,
  intensity: 2,
  ambient: [0xcfe8ff, 0x123047],
  ambientIntensity: 1.4,
};

export function installStage(game: GameBuilder): void {
  installRender()(game);
  installDaylight({ colors: { day: DEEP_WATER }, fog: false, shadowSize: 0 })(game);
}

const Glow = particleEffect({
  shape: { sphere: 1 },
  life: [0.6, 1.2],
  speed: [0.5, 2],
  color: [0xff6080, 0xff2050],
  size: [2.6, 0.4],
  blending: "additive",
});
/** A ring that spreads about as far as the lure reaches. */
export const Spray = particleEffect({
  shape: { ring: 1.5 },
  direction: "outward",
  spread: 0.05,
  life: [0.9, 1.2],
  speed: [22, 26],
  drag: 1.8,
  color: 0xbfeaff,
  size: [0.5, 1],
  blending: "additive",
});

const dressLure = dress(Lure, (_world, _lure, _tag, attach) => {
  attach([Transform, new ParticleEmitter(Glow, { rate: 40, perMeter: 4 })]);
  // At a low pitch, wind sounds like deep water.
  attach([new SoundSource("wind", { loop: true, pitch: 0.5, volume: 0.6, range: Infinity })]);
});

function splash(world: World): void {
  const at = world.single(Lure);
  burst(world, Spray, { at, count: 200 });
  playSound(world, "splash", { at, pitch: [0.7, 1], range: 150 });
}

/** Only the page has these, so that the headless run times the fish alone. */
export function installEffects(game: GameBuilder): void {
  installParticles()(game);
  installPostProcessing({ bloom: true })(game);
  dressLure(game);
  game.addSystem(Schedules.update, splash, { runIf: every(2) });
}

function Hud({ game }: { game: Game }) {
  useClickSound();
  const caught = useWorld((world) => world.resource(Catch).count);
  return (
    <>
      <h2 class="basalt-panel" style="position: absolute; margin: 10px; font-size: 1rem">
        Lured {caught} · SIMD {game.usesSimd ? "on" : "off"}
      </h2>
      <TouchStick />
      <GameMenu controls={{ "WASD or stick": "Move the lure", Esc: "Pause or restart" }} />
    </>
  );
}

// main.ts and the tests import the features alone.
if ("document" in globalThis) {
  const sounds = await loadExampleSounds(["splash", "wind", "click"]);
  const features = [installRules, installStage, installAudio({ sounds }), installEffects];
  // A slow machine then runs the game slowly, rather than fall ever further behind.
  const game = Game.boot({ features, seed: 1, maxStepsPerFrame: 2 });
  const axes = { x: { KeyA: -1, KeyD: 1, StickX: 1 }, z: { KeyW: -1, KeyS: 1, StickY: 1 } };
  await play({
    game,
    open: openDevice,
    view: (game, device) => new Viewer(game, device),
    input: [bind(Move, { axes })],
    hud: <Hud game={game} />,
  });
}
