/**
 * A user's game, which reaches the engine only through `jsr:` imports: crates fall on hills, and
 * walkers cross them. It writes game.png, and prints what it found as JSON.
 *
 * It is one file, so that it can be copied anywhere and run against a registry. The file is
 * therefore also the module of its own workers, and its own command line when it has arguments.
 *
 * With only the read and write permissions it leaves out the server and the command line. With `-A`
 * it runs those too, and with `BASALT_REDIS_URL` it also plays on BullMQ.
 */
// deno-lint-ignore-file no-import-prefix no-unversioned-import
import { protocol } from "jsr:@basalt/core/net";
import { runHeadless } from "jsr:@basalt/dev/headless";
// `@basalt/engine` must share the types of the packages that it exports again.
import {
  actions,
  Collider,
  type Feature,
  Game,
  installPhysics,
  installVoxelCollision,
  installVoxels,
  loadRapier,
  RigidBody,
  runRealTime,
  Schedules,
  tag,
  VoxelWorld,
  type World,
} from "jsr:@basalt/engine";
import { Camera, installMovement, Renderable, Transform, Velocity } from "jsr:@basalt/scene";
import { ChunkStreamer, serveChunks, wilderness } from "jsr:@basalt/voxel";
import { CrowdAgent, installCrowd } from "jsr:@basalt/voxel/crowd";

const STEPS = 240;
const SEED = 7;
const module = import.meta.url;
const rapier = await loadRapier();

const Action = actions("Action", ["drop"]);
const Crate = tag("Crate");
const CRATES = protocol("Crates", { components: [Crate, Transform] });

function makeHills(): VoxelWorld {
  return new VoxelWorld({ chunksX: 1, chunksY: 1, chunksZ: 1, terrain: { seed: 7 } });
}

function dropCrate(world: World, x: number): void {
  const at = Transform({ x, y: 16, z: Math.floor(world.random.range(4, 12)) + 0.5 });
  world.spawn([Crate, at, RigidBody.dynamic(), Collider.box(0.9, 0.9, 0.9)]);
}

const installCrates: Feature = (game) =>
  game.addSystem(Schedules.startup, function dropFirstCrates(world) {
    for (const x of [4.5, 8.5, 12.5]) dropCrate(world, x);
  }).addSystem(Schedules.fixedUpdate, function dropOnPress(world) {
    if (world.buttons(Action).justPressed("drop")) dropCrate(world, 2.5);
  });

export const features: Feature[] = [
  installVoxels(makeHills),
  installPhysics({ rapier }),
  installVoxelCollision(),
  installCrates,
];
export const controls = [{ actions: Action, buttons: ["drop"] }];
/** The bug that `explore` must find: nothing limits the presses. */
export const invariants = {
  "there are at most four crates": (world: World) => world.query(Crate).count() <= 4,
};

function boot(seed: number, looks: Feature[] = []): Game {
  return Game.boot({ features: [...features, ...looks], seed });
}

function heightsIn({ world }: Game): number[] {
  return world.query(Crate).entities().map((crate) => world.get(crate, Transform).y);
}

/** How high each crate comes to rest. */
export default function play(seed: number): number[] {
  using game = boot(seed);
  game.step(STEPS);
  return heightsIn(game);
}

/** Plays with a picture, sound and effects, and a guest who watches. */
async function present() {
  const { AudioMixer, installAudio, playSound } = await import("jsr:@basalt/audio");
  const { screenshot } = await import("jsr:@basalt/backend/testing");
  const { LocalNetwork, NetClient, NetServer } = await import("jsr:@basalt/core/net");
  const { installRender } = await import("jsr:@basalt/render");
  const effects = await import("jsr:@basalt/render/effects");
  const { installVoxelRender } = await import("jsr:@basalt/render/voxel");

  using host = boot(SEED, [
    installRender(),
    installVoxelRender(),
    effects.installDaylight({ time: 12 }),
    effects.installParticles(),
    installAudio({ sounds: ["thud"] }),
  ]);
  using guest = boot(SEED);
  const { world } = host;
  const eye = Transform.from({ x: 8, y: 20, z: 24, lookAt: [8, 8, 8] });
  world.spawn([eye, Camera], { transient: true });
  for (const parent of world.query(Crate).entities()) {
    const look = Renderable.from({ mesh: "box", material: "unlit", color: 0xff0000 });
    world.spawn([Transform, look], { parent, transient: true });
    playSound(world, "thud", { at: parent });
  }

  const server = new NetServer(host, CRATES);
  const network = new LocalNetwork({ latency: 0.05 });
  new NetClient(guest, CRATES, { connect: () => network.connect(server) });
  network.step([host, guest], STEPS);

  effects.burst(world, effects.particleEffect(), { at: [8, 18, 8], count: 5 });
  await Deno.writeFile("game.png", await screenshot(host, { width: 320, height: 180 }));
  return {
    onHost: heightsIn(host),
    onGuest: heightsIn(guest),
    sounds: world.resource(AudioMixer).played.length,
    particles: world.resource(effects.Particles).count,
  };
}

function seekAndPlayAgain(): number[] {
  using game = boot(SEED);
  const timeline = game.keepHistory();
  game.step(STEPS);
  timeline.seek(20);
  game.step(STEPS - 20);
  return heightsIn(game);
}

function runKernels() {
  const [fast, plain] = [true, false].map((simd) => {
    using game = Game.boot({ features: [installMovement()], simd });
    game.world.spawnMany(3000, (index) => [Transform, Velocity({ vx: index })]);
    game.step(10);
    return { usesSimd: game.usesSimd, digest: game.digest() };
  });
  return { usesSimd: fast.usesSimd, agree: fast.digest === plain.digest };
}

function walk(): string {
  using game = Game.boot({ features: [installVoxels(makeHills), installCrowd()] });
  const { world } = game;
  const blocks = world.resource(VoxelWorld);
  const standAt = (x: number, z: number) => Transform({ x, y: blocks.heightAt(x, z), z });
  const target = world.spawn([standAt(12, 12)]);
  const walker = world.spawn([standAt(3, 3), CrowdAgent({ target })]);
  game.step(600);
  return world.get(walker, CrowdAgent).status;
}

/** Meshes an endless world on a worker. */
async function stream() {
  const { checkColumnGenerator } = await import("jsr:@basalt/voxel/testing");
  checkColumnGenerator(wilderness, { seeds: [SEED] });

  let answers = 0;
  function start(): Worker {
    const worker = new Worker(module, { type: "module", name: "chunks" });
    worker.addEventListener("message", () => answers++);
    return worker;
  }
  const blocks = VoxelWorld.endless({ chunksY: 8, terrain: { seed: SEED } });
  const streamer = new ChunkStreamer({ viewDistance: 48, workers: { count: 1, start } });
  let meshed = 0;
  do {
    meshed += streamer.update(blocks, [8, 70, 8], 8).meshed.length;
    await new Promise((resolve) => setTimeout(resolve, 10));
  } while (streamer.waiting > 0 || answers === 0);
  streamer.dispose();
  return { meshed, answers };
}

async function playOnWorkers() {
  const { explore, runSeeds } = await import("jsr:@basalt/core/batch");
  const [batch] = await runSeeds<number[]>({ module, seeds: [SEED], workers: 1 });
  const failure = await explore({ module, seeds: 3, ticks: 300, workers: 1, shrinkRuns: 20 });
  return { batch, bug: failure?.message };
}

/** Joins a real server, and then one that has started again from the same store. */
async function serve(): Promise<number[]> {
  const { NetClient } = await import("jsr:@basalt/core/net");
  const { startServer } = await import("jsr:@basalt/core/server");
  const counts = [];
  for (const crates of [1, 0]) {
    await using server = await startServer({
      protocol: CRATES,
      boot() {
        const game = Game.boot();
        game.world.spawnMany(crates, () => [Crate, Transform]);
        return game;
      },
      store: "crates.db",
      port: 0,
      log() {},
    });
    using game = Game.boot();
    const client = new NetClient(game, CRATES, { connect: () => new WebSocket(server.url) });
    const joined = new AbortController();
    game.watch(() => client.status !== "joining" && joined.abort());
    await runRealTime(game, { signal: joined.signal });
    counts.push(game.world.query(Crate).count());
    client.leave();
  }
  return counts;
}

function command(...args: string[]): Deno.Command {
  return new Deno.Command(Deno.execPath(), { args: ["run", "-Aq", ...args], stdout: "piped" });
}

async function useCommandLine(): Promise<string> {
  const { success, stdout, stderr } = await command(module, "--seeds", "2").output();
  if (!success) throw new Error(new TextDecoder().decode(stderr));
  return new TextDecoder().decode(stdout);
}

async function playOnQueue(url: string): Promise<number[]> {
  const { runSeeds } = await import("jsr:@basalt/core/batch");
  const { bullmq } = await import("jsr:@basalt/core/batch/bullmq");
  await using _worker = command("jsr:@basalt/core/batch/bullmq", "--workers=1", module).spawn();
  const runner = bullmq({ url, waitSeconds: 120, onNotice() {} });
  const [heights] = await runSeeds<number[]>({ module, seeds: [SEED], runner });
  return heights;
}

async function playEverything(): Promise<void> {
  const hasAll = Deno.permissions.querySync({ name: "run" }).state === "granted";
  const redisUrl = hasAll ? Deno.env.get("BASALT_REDIS_URL") : undefined;
  console.log(JSON.stringify({
    ...await present(),
    ...await playOnWorkers(),
    afterSeek: seekAndPlayAgain(),
    kernels: runKernels(),
    walker: walk(),
    chunks: await stream(),
    served: hasAll ? await serve() : undefined,
    commandLine: hasAll ? await useCommandLine() : undefined,
    queue: redisUrl ? await playOnQueue(redisUrl) : undefined,
  }));
}

if (self.name === "chunks") {
  serveChunks();
} else if (import.meta.main && Deno.args.length === 0) {
  // Not awaited, because a batch may import this module, and would wait for it to finish.
  playEverything();
} else {
  await runHeadless(import.meta, {
    name: "Crates",
    features: () => features,
    outcome: (world) => world.tick >= STEPS ? `${world.query(Crate).count()} crates` : undefined,
  });
}
