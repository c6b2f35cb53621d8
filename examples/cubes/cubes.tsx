import { AudioMixer, installAudio, loadSounds, playSound } from "@basalt/audio";
import { openDevice } from "@basalt/backend";
import { actions, type Entity, type GameBuilder, Schedules, tag, type World } from "@basalt/core";
import { installRender, Viewer } from "@basalt/render";
import { burst, installDaylight, installParticles, particleEffect } from "@basalt/render/effects";
import { installFollowCamera, Renderable, Transform } from "@basalt/scene";
import { bind, GameMenu, playPage, ResultDialog, TouchStick, useGame, useWorld } from "@basalt/ui";
import { useEffect } from "preact/hooks";

export const Move = actions("Move", ["x", "z"]);
export const Ball = tag("Ball");
export const Cube = tag("Cube");

export class Round {
  score = 0;
  secondsLeft = 30;
}

function dropCube(world: World): void {
  const at = Transform({ x: world.random.range(-5, 5), y: 8, z: world.random.range(-5, 5) });
  world.spawn([Cube, at, Renderable.from({ mesh: "box", color: 0xffb627 })]);
}

function setUp(world: World): void {
  world.spawn([Ball, Transform({ y: 0.5 }), Renderable.from({ mesh: "sphere", color: 0xf0485c })]);
  for (let count = 0; count < 6; count++) dropCube(world);
}

function chase(world: World): void {
  const round = world.resource(Round);
  const ball = world.get(world.single(Ball), Transform);
  round.secondsLeft = Math.max(0, round.secondsLeft - world.dt);
  for (const axis of ["x", "z"] as const) {
    const moved = ball[axis] + 7 * world.axes(Move).value(axis) * world.dt;
    ball[axis] = Math.max(-5.5, Math.min(5.5, moved));
  }
  world.query(Transform).having(Cube).each((cube, at) => {
    at.y = Math.max(0.5, at.y - 9 * world.dt);
    if (Math.max(Math.abs(at.x - ball.x), at.y - ball.y, Math.abs(at.z - ball.z)) > 0.9) return;
    round.score++;
    world.despawn(cube);
    dropCube(world);
  });
}

export function installRules(game: GameBuilder): void {
  game.register({ Round }).world.insert(new Round());
  game.addSystem(Schedules.startup, setUp)
    .addSystem(Schedules.fixedUpdate, chase, { runIf: (w) => w.resource(Round).secondsLeft > 0 });
}

function setStage(world: World): void {
  const lawn = Renderable.from({ mesh: "box", color: 0x6dbb63 });
  world.spawn([Transform.from({ y: -0.5, scale: [12, 1, 12] }), lawn]);
}

export const Pieces = particleEffect({
  mesh: "box",
  color: 0xffb627,
  life: [0.5, 0.8],
  speed: [3, 6],
  direction: [0, 1, 0],
  spread: 1,
  gravity: 1.5,
  size: [0.3, 0.25, 0],
  spin: [-9, 9],
});

function showCatch(world: World, cube: Entity): void {
  const { x, y, z } = world.get(cube, Transform);
  burst(world, Pieces, { at: [x, y, z], count: 20 });
  playSound(world, "coin", { at: [x, y, z], pitch: [0.9, 1.2], range: 100 });
}

export function installEffects(game: GameBuilder): void {
  game.observe(Cube, { onRemove: showCatch }).addSystem(Schedules.update, chooseMusic);
}

function chooseMusic(world: World): void {
  const isPlaying = world.resource(Round).secondsLeft > 0;
  world.resource(AudioMixer).playMusic(isPlaying ? "calm" : "win", {
    loop: isPlaying,
    volume: 0.6,
  });
}

function Hud() {
  const game = useGame();
  useEffect(() => {
    const playClick = ({ target }: Event) =>
      (target as Element).closest("button") && playSound(game.world, "click", { bus: "interface" });
    addEventListener("click", playClick, true);
    return () => removeEventListener("click", playClick, true);
  }, [game]);
  const score = useWorld((world) => world.resource(Round).score);
  const seconds = useWorld((world) => Math.ceil(world.resource(Round).secondsLeft));
  if (seconds === 0) return <ResultDialog title={`Time is up. You scored ${score}`} />;
  return (
    <>
      <h3 class="basalt-panel" style="position: absolute; margin: 10px">
        Score {score} · {seconds} s
      </h3>
      <TouchStick />
      <GameMenu controls={{ "WASD or stick": "Roll into the cubes", Esc: "Pause or restart" }} />
    </>
  );
}

// A test imports the features alone.
if ("document" in globalThis) {
  const installStage = (game: GameBuilder) =>
    game.addSystem(Schedules.startup, setStage, { transient: true });
  // It looks at the middle of the lawn, and keeps all of it in view in any window.
  const camera = installFollowCamera({
    target: () => [0, -1, 0],
    distance: 18.4,
    pitch: -0.86,
    minWidth: 18.4,
    lens: { fov: 0.8 },
  });
  const axes = { x: { KeyA: -1, KeyD: 1, StickX: 1 }, z: { KeyW: -1, KeyS: 1, StickY: 1 } };
  const sounds = await loadSounds({
    coin: import.meta.resolve("../common/sounds/coin.wav"),
    click: import.meta.resolve("../common/sounds/click.wav"),
    calm: import.meta.resolve("../common/sounds/calm.wav"),
    win: import.meta.resolve("../common/sounds/win.wav"),
  });
  await playPage({
    features: [
      installRules,
      installRender(),
      installDaylight({ shadowRadius: 12 }),
      installParticles(),
      installAudio({ sounds }),
      installStage,
      installEffects,
      camera,
    ],
    open: openDevice,
    viewer: Viewer,
    input: [bind(Move, { axes })],
    hud: <Hud />,
  });
}
