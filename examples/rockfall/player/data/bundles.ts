import { type Bundle, Name } from "@basalt/core";
import { Character } from "@basalt/physics";
import { Transform } from "@basalt/scene";
import { Layers } from "../../shared/arena.ts";
import { Player } from "../../shared/components.ts";

export function playerBundle(): Bundle {
  const character = new Character({ radius: 0.4, layers: Layers.player });
  return [new Name("player"), Player, Transform({ z: 2 }), character];
}
