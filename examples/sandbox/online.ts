import { type Entity, type Feature, type GameBuilder, Schedules, type World } from "@basalt/core";
import { protocol } from "@basalt/core/net";
import { Character, type Rapier, RigidBody } from "@basalt/physics";
import { Transform } from "@basalt/scene";
import { VoxelEditReceived, voxelEdits } from "@basalt/voxel";
import { Crate, CRATE_SHAPE } from "./crates.ts";
import { BlockBroken, CommandObeyed, CommandRefused } from "./events.ts";
import { middleOf } from "./figure.ts";
import { sandbox, type SandboxOptions } from "./game.ts";
import { Gaze, Player, steerPlayers } from "./players.ts";
import { installRequests } from "./requests.ts";
import { Action } from "./shared.ts";
import { installVisitors } from "./visitors.ts";
import { Walker } from "./walkers.ts";

export const DEFAULT_PORT = 8787;

/** In metres. It is the diagonal of a world of the usual size, all of which is in plain sight. */
const INTEREST_RADIUS = 96;

export const SANDBOX = protocol("Sandbox", {
  actions: [Action],
  components: [
    // Millimetres, because a client predicts its own player against the crates that it is sent.
    { type: Transform, precision: 0.001 },
    Player,
    { type: Gaze, interpolate: ["pitch"], precision: 0.005 },
    { type: Walker, fields: ["isWalking"] },
    Crate,
  ],
  interest: { position: Transform, radius: INTEREST_RADIUS },
  streams: [voxelEdits()],
  events: [
    { type: CommandObeyed, position: ({ command }: CommandObeyed) => middleOf(command.voxel) },
    { type: CommandRefused, to: ({ seat }, { command }: CommandRefused) => command.seat === seat },
  ],
  predict: {
    character: Player,
    components: [Transform, Gaze, { type: Character, entities: ["ground", "bumps"] }],
    systems: [steerPlayers],
  },
});

/** The features of a server. A client has them too, since both must register the same types. */
export function onlineSandbox(options: Omit<SandboxOptions, "players" | "bot">): Feature[] {
  return [...sandbox({ ...options, players: 0 }), installVisitors, installRequests];
}

/** The features of a client: the whole game with nobody in it yet, and what only a client runs. */
export function sandboxClient(rapier: Rapier): Feature[] {
  return [...onlineSandbox({ rapier, crates: 0, walkers: 0 }), installClientSystems];
}

function installClientSystems(game: GameBuilder): void {
  game.addSystem(Schedules.fixedUpdate, reportBrokenBlocks, { transient: true })
    .observe(Crate, { onAdd: makeSolid });
}

function reportBrokenBlocks(world: World): void {
  for (const { voxel, before: { material } } of world.events(VoxelEditReceived)) {
    if (material.solid) world.emit(new BlockBroken(voxel, material.name));
  }
}

/** The server moves crates, and the predicted player must still bump into them and stand on them. */
function makeSolid(world: World, crate: Entity): void {
  world.add(crate, [RigidBody.kinematic({ shoves: false }), CRATE_SHAPE]);
}

export const BAD_ADDRESS = "That is not a server's address. One looks like example.com:8787.";
const SCHEMES = ["ws:", "wss:", "http:", "https:"];

/** The WebSocket URL for what a player typed, such as `host:8787` or `https://host/`, if it is one. */
export function parseServerAddress(text: string): URL | undefined {
  const address = text.trim();
  // Chromium would take a host with a space in it, and a WebSocket takes no fragment.
  if (/[\s#]/.test(address)) return undefined;
  const url = URL.parse(address.includes("://") ? address : `ws://${address}`);
  if (url === null || !SCHEMES.includes(url.protocol)) return undefined;
  url.protocol = url.protocol.replace("http", "ws");
  return url;
}

const LOCAL_ORIGIN = /^https?:\/\/(localhost|127\.0\.0\.1|\[::1\])(:\d+)?$/;

/** Whether a page of this origin is on the server's own machine, and so needs no `--origin`. */
export function isLocalOrigin(origin: string): boolean {
  return LOCAL_ORIGIN.test(origin);
}
