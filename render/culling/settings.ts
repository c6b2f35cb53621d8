import { checkNonNegative, checkOptions, refuse } from "@basalt/core/support";

/** Options for {@linkcode installCulling}. */
export interface CullingOptions {
  /** How many times as wide and high as the view the drawn area is: 1 or more, by default 1.2. */
  readonly renderRadiusMultiplier?: number;
  /** The same for the area that an orthographic camera keeps simulated. By default 2. */
  readonly activeRadiusMultiplier?: number;
  /**
   * How far a visible entity must pass the drawn area before it is culled. By default 24 units for
   * an orthographic camera, and 1 metre for a perspective one.
   */
  readonly hysteresisMargin?: number;
  /** Within how many metres a perspective camera keeps what it cannot see simulated. By default 50. */
  readonly activeDistance?: number;
}

/** The options, checked and with their defaults. */
export interface Settings {
  readonly renderRadiusMultiplier: number;
  readonly activeRadiusMultiplier: number;
  readonly orthographicMargin: number;
  readonly perspectiveMargin: number;
  readonly activeDistance: number;
}

const ACTION = "install culling";

export function settingsOf(options: CullingOptions): Settings {
  checkOptions(ACTION, options, [
    "renderRadiusMultiplier",
    "activeRadiusMultiplier",
    "hysteresisMargin",
    "activeDistance",
  ]);
  const { renderRadiusMultiplier = 1.2, activeRadiusMultiplier = 2 } = options;
  const { hysteresisMargin, activeDistance = 50 } = options;
  checkMultiplier("renderRadiusMultiplier", renderRadiusMultiplier);
  checkMultiplier("activeRadiusMultiplier", activeRadiusMultiplier);
  if (hysteresisMargin !== undefined) {
    checkNonNegative(ACTION, "hysteresisMargin", hysteresisMargin);
  }
  checkNonNegative(ACTION, "activeDistance", activeDistance);
  return {
    renderRadiusMultiplier,
    activeRadiusMultiplier,
    orthographicMargin: hysteresisMargin ?? 24,
    perspectiveMargin: hysteresisMargin ?? 1,
    activeDistance,
  };
}

/** Below 1, things would vanish or freeze in plain sight. */
function checkMultiplier(name: string, value: number): void {
  if (!Number.isFinite(value) || value < 1) {
    refuse(ACTION, name, "a finite number, 1 or more", value);
  }
}
