/** @jsxRuntime automatic */
/** @jsxImportSource preact */
import type { GameUpdate, Vec3 } from "@basalt/core";
import { checkVector } from "@basalt/core/support";
import { type CameraView, currentView, drawnPoseOf, Transform } from "@basalt/scene";
import { useLayoutEffect, useRef } from "preact/hooks";
import type { Content } from "./content.ts";
import { useFrame, useGame } from "./game_scope.ts";
import { checkTarget, type EntityTarget, findTarget } from "./use_entity.ts";

/** Props of {@linkcode EntityLabel}. */
export interface EntityLabelProps extends EntityTarget {
  /** From the entity to the middle of the label's bottom edge, in world space. */
  readonly offset?: Readonly<Vec3>;
  /** What it shows. */
  readonly children?: Content;
}

/** All the labels of one frame look through one view. */
const views = new WeakMap<GameUpdate, CameraView | undefined>();

/**
 * Follows an entity across the picture, which its nearest positioned ancestor must cover, as the HUD
 * does. Moving renders nothing. It is hidden while the entity is gone or out of view.
 */
export function EntityLabel(props: EntityLabelProps): Content {
  const { offset = [0, 0, 0], children } = props;
  checkTarget("make a label", props);
  checkVector("make a label", "offset", offset);
  const { world } = useGame();
  const element = useRef<HTMLDivElement>(null);

  function place(view: CameraView | undefined): void {
    const entity = findTarget(world, props, Transform);
    const { style } = element.current!;
    const pose = entity === undefined ? undefined : drawnPoseOf(world, entity);
    const at: Vec3 | undefined = pose &&
      [pose.x + offset[0], pose.y + offset[1], pose.z + offset[2]];
    const point = at && view?.frustum.intersectsSphere(...at, 0) && view.worldToScreen(...at);
    style.display = point ? "" : "none";
    if (!point) return;
    style.left = `${100 * point.x}%`;
    style.top = `${100 * point.y}%`;
  }

  useLayoutEffect(() => place(currentView(world)));
  useFrame((update) => {
    if (!views.has(update)) views.set(update, currentView(world));
    place(views.get(update));
  });
  return (
    <div
      ref={element}
      style={{ position: "absolute", transform: "translate(-50%, -100%)", whiteSpace: "nowrap" }}
    >
      {children}
    </div>
  );
}
