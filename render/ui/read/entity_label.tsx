/** @jsxRuntime automatic */
/** @jsxImportSource preact */
import type { GameUpdate, Vec3, Vec3Like } from "@basalt/core";
import { checkVector } from "@basalt/core/support";
import { type CameraView, currentView, drawnPoseOf, Transform } from "@basalt/scene";
import { useLayoutEffect, useRef } from "preact/hooks";
import type { Content } from "./content.ts";
import { useFrame, useGame } from "./game_scope.ts";
import { checkTarget, type EntityTarget, findTarget } from "./use_entity.ts";

/** Props of {@linkcode EntityLabel}. */
export interface EntityLabelProps extends EntityTarget {
  /** The world-space offset from the entity to the middle of the label's bottom edge. */
  readonly offset?: Vec3Like;
  /** The label's content. */
  readonly children?: Content;
}

/** Caches the camera view, so that all labels share one per frame. */
const views = new WeakMap<GameUpdate, CameraView | undefined>();

/**
 * A label that follows an entity on screen, without re-rendering. It is hidden while the entity is
 * missing or out of view. Its nearest positioned ancestor must cover the canvas, as the HUD does.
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
