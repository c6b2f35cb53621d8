import { type Entity, type Feature, type GameBuilder, Schedules, type World } from "@basalt/core";
import { protocol } from "@basalt/core/net";
import { Character, type Rapier, RigidBody } from "@basalt/physics";
import { Transform } from "@basalt/scene";
import { VoxelWorld } from "@basalt/voxel";
import { Crate, CRATE_SHAPE } from "./crates.ts";
import { breakBlock } from "./editing.ts";
import { CommandObeyed, CommandRefused, Dig } from "./events.ts";
import { sandbox } from "./game.ts";
import { Gaze, Player, steerPlayers } from "./players.ts";
import { Action } from "./shared.ts";
import { Walker } from "./walkers.ts";

export const DEFAULT_PORT = 8787;

export const SANDBOX = protocol("Sandbox", {
  actions: [Action],
  components: [
    Transform,
    Player,
    { type: Gaze, interpolate: ["pitch"] },
    { type: Walker, fields: ["isWalking"] },
    Crate,
  ],
  // Its codec gives the seed and the edits. Each later edit comes as a `CommandObeyed`.
  resources: [{ type: VoxelWorld, onJoin: true }],
  events: [CommandObeyed, CommandRefused],
  predict: {
    character: Player,
    components: [Transform, Gaze, { type: Character, entities: ["ground", "bumps"] }],
    systems: [steerPlayers],
  },
});

/** The features of a client: the whole game with nobody in it yet, and the systems that apply what the server sends. */
export function sandboxClient(rapier: Rapier): Feature[] {
  return [...sandbox({ rapier, players: 0, crates: 0, walkers: 0 }), installClientSystems];
}

function installClientSystems(game: GameBuilder): void {
  game.addSystem(Schedules.fixedUpdate, applyEdits, { transient: true })
    .observe(Crate, { onAdd: makeSolid });
}

function applyEdits(world: World): void {
  for (const { command } of world.events(CommandObeyed)) {
    if (command instanceof Dig) breakBlock(world, command.voxel);
    else world.resource(VoxelWorld).edit(...command.voxel, command.material);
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
