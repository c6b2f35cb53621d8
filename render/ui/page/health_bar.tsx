/** @jsxRuntime automatic */
/** @jsxImportSource preact */
import { checkFinite, checkPositive } from "@basalt/core/support";
import type { Content } from "../read/content.ts";

/** Props of {@linkcode HealthBar}. */
export interface HealthBarProps {
  /** How much is left. Below 0 the bar is empty, and above `max` it is full. */
  readonly value: number;
  /** The value of a full bar. */
  readonly max: number;
  /** The CSS colour of the filled part. By default red. */
  readonly color?: string;
  /** Its width, as CSS or in pixels. By default it fills its parent. */
  readonly width?: string | number;
  /** Its name for screen readers. By default "Health". */
  readonly label?: string;
}

/**
 * A bar that is filled to `value` out of `max`. Put it in an `EntityLabel` to show it over an entity.
 *
 * ```tsx ignore
 * const bar = <HealthBar value={health.current} max={health.max} width={46} />;
 * ```
 */
export function HealthBar(props: HealthBarProps): Content {
  const { max, color = "#ff5a4a", width, label = "Health" } = props;
  checkFinite("show a health bar", "value", props.value);
  checkPositive("show a health bar", "max", max);
  const value = Math.max(0, Math.min(max, props.value));
  const track = { height: "8px", overflow: "hidden", borderRadius: "4px", background: "#000a" };
  const fill = { height: "100%", background: color, transition: "width 0.15s" };
  return (
    <div
      role="meter"
      aria-label={label}
      aria-valuemin={0}
      aria-valuemax={max}
      aria-valuenow={value}
      style={{ ...track, width: typeof width === "number" ? `${width}px` : width }}
    >
      <div style={{ ...fill, width: `${100 * value / max}%` }} />
    </div>
  );
}
