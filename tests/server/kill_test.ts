/**
 * Kills the sandbox's server under busy clients, and compares what they last saw with what its store
 * then holds. `BASALT_KILLS` sets the number of kills.
 */
import { Game, GameRandom, type Vec3, type World } from "@basalt/core";
import { loadRapier } from "@basalt/physics";
import { Transform } from "@basalt/scene";
import { VoxelWorld } from "@basalt/voxel";
import { assert, assertEquals } from "@std/assert";
import { decode } from "cborg";
import { UPDATE } from "../../core/net/protocol/update.ts";
import { openStore } from "../../core/server/store/mod.ts";
import { Crate } from "../../examples/sandbox/crates.ts";
import { Build, CommandObeyed } from "../../examples/sandbox/events.ts";
import type { Position } from "../../examples/sandbox/figure.ts";
import { onlineSandbox, SANDBOX } from "../../examples/sandbox/online.ts";
import { Player } from "../../examples/sandbox/players.ts";
import { Action } from "../../examples/sandbox/shared.ts";
import { emptyBlocks } from "../../examples/sandbox/terrain.ts";
import { LastPlaces, Visitor } from "../../examples/sandbox/visitors.ts";
import { Walker } from "../../examples/sandbox/walkers.ts";
import { blocksOf } from "../sandbox/online_fixtures.ts";
import { Crowd, runServer, smallWorld, tempFolder } from "./fixtures.ts";

const KILLS = Number(Deno.env.get("BASALT_KILLS") ?? 6);
const CLIENTS = 16;
/** After this many, the world is dug to pieces and has all the crates that it may have. */
const KILLS_PER_WORLD = 20;
const SERVING = /Serving blocks (\w+) at (\S+)\n/;
/** The protocol's precision, and more than anything moves in a tick. Both are in metres. */
const PRECISION = 0.001;
const MAX_STEP = 1;
const rapier = await loadRapier();

/** What the clients know of the server. */
interface Seen {
  readonly tick: number;
  readonly blocks: string;
  readonly crates: Position[];
  readonly walkers: Position[];
  readonly players: Map<string, Position>;
  /** The material of each voxel that the server has confirmed an edit of. */
  readonly edits: Map<string, string>;
}

const positionsOf = (world: World, type: typeof Crate | typeof Walker): Position[] =>
  world.query(type).entities().map((entity) => world.copy(entity, Transform));

class BusyCrowd extends Crowd {
  url = "";
  onUpdate = () => {};
  readonly edits = new Map<string, string>();
  /** Each voxel is edited once in a run, so that an edit that was never confirmed hides no loss. */
  readonly tried = new Set<string>();
  /** The tick of each client's last update. */
  readonly ticks: number[] = Array(CLIENTS).fill(0);

  constructor(readonly random: GameRandom) {
    super();
  }

  moveTo(url: string): void {
    this.url = url;
    for (let index = this.members.length; index < CLIENTS; index++) {
      const options = { name: `Client ${index}`, secret: `the secret of client ${index}` };
      const { game } = this.join(() => this.url, options, (socket) => this.#listen(socket, index));
      game.watch(({ events }) => {
        for (const { command } of events.filter((event) => event instanceof CommandObeyed)) {
          this.edits.set(`${command.voxel}`, command instanceof Build ? command.material : "empty");
        }
      });
    }
  }

  #listen(socket: WebSocket, index: number): void {
    socket.addEventListener("message", ({ data }) => {
      const [kind, tick] = decode(new Uint8Array(data));
      if (kind !== UPDATE) return;
      this.ticks[index] = tick;
      this.onUpdate();
    });
  }

  /** Walks, jumps, drops crates, digs and builds. */
  act(): void {
    const { random } = this;
    for (const { world, client } of this.members) {
      if (client.status !== "playing" || client.character === undefined) continue;
      world.axes(Action).setValue("moveZ", -1);
      world.axes(Action).addDelta("lookX", random.range(0, 0.1));
      if (random.chance(0.05)) world.buttons(Action).tap("jump");
      if (random.chance(0.01)) world.buttons(Action).tap("drop");
      if (!random.chance(0.15)) continue;
      const { x, y, z } = world.get(client.character, Transform);
      const voxel = [x, y + 1, z].map((at) => Math.floor(at + random.range(-3, 3))) as Vec3;
      if (this.tried.has(`${voxel}`)) continue;
      this.tried.add(`${voxel}`);
      const isTaken = world.resource(VoxelWorld).isSolid(...voxel);
      client.send(isTaken ? { dig: voxel } : { build: voxel, material: "sand" });
    }
  }

  /** Call it once every connection has ended. */
  lastSeen(): Seen {
    const tick = Math.max(...this.ticks);
    const latest = this.members.filter((_, index) => this.ticks[index] === tick).slice(0, 2);
    const players = new Map<string, Position>();
    for (const { game, world, client } of latest) {
      // Until interpolation has caught up with the last update.
      game.step(60);
      world.query(Player, Transform).each((entity, { name }, { x, y, z }) => {
        // Its own player is where it predicts, and not where it was told.
        if (entity !== client.character) players.set(name, { x, y, z });
      });
    }
    const { world } = latest[0];
    const [crates, walkers] = [Crate, Walker].map((type) => positionsOf(world, type));
    return { tick, blocks: blocksOf(world), crates, walkers, players, edits: new Map(this.edits) };
  }
}

/** Opens a copy of the store, so that the server itself must still recover from the kill. */
async function recoverCopy(folder: string): Promise<Game> {
  using copy = tempFolder();
  for (const { name } of Deno.readDirSync(folder)) {
    Deno.copyFileSync(`${folder}/${name}`, `${copy.path}/${name}`);
  }
  const options = { dropUnreplayable: false, saveSeconds: 30 };
  const store = await openStore(`${copy.path}/world.db`, options);
  const blocks = emptyBlocks();
  const game = Game.boot({ features: onlineSandbox({ rapier, blocks, crates: 0, walkers: 0 }) });
  store.openRoom("default", game, SANDBOX).abandon();
  store.close();
  return game;
}

/** The store may be some ticks ahead of the clients. If it is not, everything must be the same. */
function assertKept(seen: Seen, world: World, playerIds: Map<string, string>): void {
  const ahead = world.tick - seen.tick;
  assert(ahead >= 0, `a client saw tick ${seen.tick}, and the store ends at ${world.tick}`);
  const blocks = world.resource(VoxelWorld);
  for (const [voxel, material] of seen.edits) {
    const id = blocks.get(...JSON.parse(`[${voxel}]`) as Vec3);
    assertEquals(blocks.materials.get(id).name, material, `the block at ${voxel}`);
  }
  if (ahead === 0) assertEquals(blocksOf(world), seen.blocks);

  const limit = PRECISION + ahead * MAX_STEP;
  function assertAmong(what: string, { x, y, z }: Position, kept: Position[]): void {
    const mayHaveFallenOut = ahead > 0 && y - limit < 0;
    const isKept = kept.some((at) => Math.hypot(at.x - x, at.y - y, at.z - z) <= limit);
    assert(isKept || mayHaveFallenOut, `${what} at ${[x, y, z]} is lost, ${ahead} ticks on`);
  }
  for (const at of seen.crates) assertAmong("a crate", at, positionsOf(world, Crate));
  for (const at of seen.walkers) assertAmong("a walker", at, positionsOf(world, Walker));
  const places = new Map<string, Position>(world.resource(LastPlaces).byPlayerId);
  world.query(Player, Visitor, Transform).each((_entity, { name }, { playerId }, { x, y, z }) => {
    playerIds.set(name, playerId);
    places.set(playerId, { x, y, z });
  });
  for (const [name, at] of seen.players) {
    const place = places.get(playerIds.get(name)!);
    assertAmong(name, at, place ? [place] : []);
  }
}

const totals = { kills: 0, beforeServing: 0, exact: 0, edits: 0, crates: 0 };

async function killOneWorld(kills: number, random: GameRandom): Promise<void> {
  using folder = smallWorld();
  await using crowd = new BusyCrowd(random);
  const playerIds = new Map<string, string>();
  let seen: Seen | undefined;
  let storedBlocks: string | undefined;
  let startMs = 1000;

  for (let run = 0; run <= kills; run++) {
    // Saves come so often that some kills fall in one, or so seldom that the log must do it all.
    const saveEvery = random.pick(["0.02", "0.5", "30"]);
    const args = ["--world", folder.path, "--port", "0", "--save-every", saveEvery];
    const startedAt = performance.now();
    await using server = runServer(args);
    let killed: Promise<unknown> | undefined;
    const kill = () => void (killed ??= server.end("SIGKILL"));

    if (run % 3 === 2 && run < kills) {
      // The recovery comes last in a start.
      await new Promise((resolve) => setTimeout(resolve, startMs * random.range(0.5, 1)));
      kill();
      await killed;
      totals.beforeServing += Number(!SERVING.test(server.output));
    } else {
      const [, digest, url] = await server.says(SERVING);
      startMs = performance.now() - startedAt;
      assertEquals(digest, storedBlocks ?? digest, "the blocks that the server came back with");
      if (run === kills) return;
      crowd.edits.clear();
      crowd.tried.clear();
      crowd.moveTo(url);
      const act = () => crowd.act();
      const isPlaying = ({ client }) => client.status === "playing";
      await crowd.until(() => crowd.members.every(isPlaying) && crowd.edits.size > 3, act);
      assert(crowd.ticks.every((tick) => tick > (seen?.tick ?? 0)), "the tick went back");
      // The moment just after a client was told something is the most likely to lose it.
      const arm = random.chance(0.5) ? kill : () => crowd.onUpdate = kill;
      setTimeout(arm, random.range(0, 500));
      await crowd.until(() => killed && !crowd.members.some(isPlaying), act);
      await killed;
      crowd.onUpdate = () => {};
      seen = crowd.lastSeen();
      totals.edits += seen.edits.size;
      totals.crates += seen.crates.length;
    }
    assertEquals((await server.process.status).signal, "SIGKILL", server.output);
    using stored = await recoverCopy(folder.path);
    assertKept(seen!, stored.world, playerIds);
    storedBlocks = blocksOf(stored.world);
    totals.kills++;
    totals.exact += Number(stored.world.tick === seen!.tick);
  }
}

Deno.test(`${KILLS} kills under ${CLIENTS} busy clients lose nothing that a client saw`, async () => {
  const random = new GameRandom(1);
  for (let left = KILLS; left > 0; left -= KILLS_PER_WORLD) {
    await killOneWorld(Math.min(left, KILLS_PER_WORLD), random);
    if (KILLS > KILLS_PER_WORLD) console.log(JSON.stringify(totals));
  }
  assertEquals(totals.kills, KILLS);
});
