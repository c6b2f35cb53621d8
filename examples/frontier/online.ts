/** What a server sends to its clients. Both boot `frontier({ rapier, players: 0 })`. */
import type { Vec3 } from "@basalt/core";
import { protocol } from "@basalt/core/net";
import { Character } from "@basalt/physics";
import { Transform } from "@basalt/scene";
import { voxelEdits } from "@basalt/voxel";
import { Chest, Opened } from "./chests.ts";
import { Drop } from "./drops.ts";
import * as events from "./events.ts";
import { Hands } from "./hands.ts";
import { Zombie } from "./horde.ts";
import { Inventory } from "./items.ts";
import { Calendar } from "./nights.ts";
import { Gaze, Player, steerPlayers } from "./players.ts";
import { Action, Dead, Health } from "./shared.ts";
import { Arrow } from "./weapons.ts";

export const DEFAULT_PORT = 8788;

const atVoxel = ({ voxel }: { voxel: Vec3 }): Vec3 => voxel;

export const FRONTIER = protocol("Frontier", {
  actions: [Action],
  components: [
    { type: Transform, precision: 0.02 },
    Player,
    { type: Gaze, interpolate: ["pitch"], precision: 0.01 },
    { type: Hands, fields: ["x", "y", "z", "progress"], interpolate: [], precision: 0.02 },
    { type: Health, fields: ["current", "max"] },
    { type: Dead, precision: 0.1 },
    { type: Zombie, fields: ["kind", "isAttacking"] },
    { type: Arrow, fields: ["archer"] },
    { type: Drop, fields: ["item", "count"] },
    Chest,
    { type: Opened, to: "player" },
    {
      type: Inventory,
      to: (_guest, holder, world, player) =>
        player !== undefined && (holder === player || world.has(player, Opened(holder))),
    },
  ],
  resources: [{ type: Calendar, precision: { hours: 0.002 } }],
  interest: { position: Transform, radius: 72 },
  streams: [voxelEdits({ radius: 160 })],
  events: [
    { type: events.BlockBroken, position: atVoxel },
    { type: events.BlockStruck, position: atVoxel },
    { type: events.BlockPlaced, position: atVoxel },
    { type: events.Swung, entities: ["player"] },
    { type: events.Shot, entities: ["player"] },
    { type: events.Ate, entities: ["player"] },
    { type: events.Hurt, entities: ["victim"] },
    { type: events.PlayerDied, entities: ["player"] },
    { type: events.ZombieDied, position: ({ at }: events.ZombieDied) => at },
    { type: events.PickedUp, to: "player" },
    { type: events.Crafted, to: "player" },
    { type: events.Refused, to: "player" },
    events.NightFell,
    events.NightEnded,
  ],
  predict: {
    character: Player,
    components: [Transform, Gaze, { type: Character, entities: ["ground", "bumps"] }],
    systems: [steerPlayers],
  },
});
