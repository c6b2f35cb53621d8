import { type Protocol, protocol } from "@basalt/core/net";
import { Character } from "@basalt/physics";
import { Transform } from "@basalt/scene";
import { VoxelWorld } from "@basalt/voxel";
import { Crate } from "../crates/data/components.ts";
import { Gaze, Player } from "../players/data/components.ts";
import { steerPlayers } from "../players/systems/steer_players.ts";
import { Action } from "../shared/actions.ts";
import { CommandObeyed, CommandRefused } from "../shared/commands.ts";
import { Walker } from "../walkers/data/components.ts";

export const DEFAULT_PORT = 8787;

export const SANDBOX: Protocol = protocol("Sandbox", {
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
