import { type Entity, NO_ENTITY } from "../../ecs/entity/entity.ts";
import type { States } from "../../loop/state/state.ts";
import type { World } from "../../game/world.ts";
import { loopOf } from "../../game/layers.ts";
import type { Channel } from "./channel.ts";
import type { Wire } from "./wire.ts";

/** The channel of a state set's current state. */
export class StateChannel implements Channel {
  readonly description: string;
  readonly fields = ["state"];
  readonly interpolatedFields = 0;

  constructor(readonly world: World, readonly set: States) {
    this.description = `states ${world.state(set).setName} (${Object.keys(set).join(", ")})`;
  }

  holders(): Entity[] {
    return [NO_ENTITY];
  }

  isHeldBy(): boolean {
    return true;
  }

  read(_entity: Entity, into: Wire[]): void {
    into[0] = this.world.state(this.set).name;
  }

  add(_entity: Entity, [name]: readonly Wire[]): void {
    this.world.setState(this.set[name as string]);
  }

  write(entity: Entity, values: readonly Wire[]): void {
    this.add(entity, values);
  }

  remove(): void {}

  /**
   * A state normally changes at the end of the step. This makes the pending state readable now,
   * without running any system. Returns a function that undoes the preview.
   */
  preview(): () => void {
    const slot = loopOf(this.world).states.slotOf(this.set);
    const { current, previous, next } = slot;
    if (next && next !== current) Object.assign(slot, { current: next, previous: current });
    return () => Object.assign(slot, { current, previous });
  }
}
