import type { ComponentType } from "../../ecs/component/component.ts";
import type { Ecs } from "../../ecs/ecs.ts";
import type { Entity } from "../../ecs/entity/entity.ts";

/**
 * Runs when `timeline.edit` has written a component's field, whose keys are `path`. It brings other
 * state up to date, or throws the reason to refuse the edit. Each edit is first tried and undone, so
 * the hook runs twice for one that it accepts.
 */
export type EditHook = (entity: Entity, path: readonly (string | number)[]) => void;

const hooksByGame = new WeakMap<Ecs, Map<ComponentType, EditHook[]>>();

export function editHooksOf(ecs: Ecs, type: ComponentType): readonly EditHook[] {
  return hooksByGame.get(ecs)?.get(type) ?? [];
}

export function addEditHook(ecs: Ecs, type: ComponentType, hook: EditHook): void {
  const hooks = hooksByGame.get(ecs) ?? new Map();
  hooksByGame.set(ecs, hooks.set(type, [...editHooksOf(ecs, type), hook]));
}
