import type { Vec3 } from "@basalt/core";
import { Color, MathUtils, Vector3 } from "../../three.ts";
import { Palette, type PaletteOverrides, type Period } from "./palette.ts";

export const HOURS_IN_DAY = 24;

// The sun's **altitude** runs from -1 at midnight, through 0 at 6 and 18 o'clock, to 1 at noon.
const FULL_DAY = 0.38;
const FULL_NIGHT = -0.32;
/** Where the one directional light changes from the sun to the moon. It fades out on either side. */
const HANDOVER = -0.12;
const HANDOVER_FADE = 0.12;
/** The sine of the light's least elevation. A lower one would stretch shadows without limit. */
const LOWEST_LIGHT = 0.2;
/** How much of the moon's light reaches blocks that show sky light, which ignore the scene's lights. */
const MOONLIGHT_ON_BLOCKS = 0.28;

/** Works out where the sun is, and the colours, at a time of day. The moon is opposite the sun. */
export class DayCycle {
  /** The blend of the palettes at this time. */
  readonly palette = new Palette();
  readonly towardsSun = new Vector3();
  /** The direction to whichever of the sun and the moon lights the scene. */
  readonly towardsLight = new Vector3();
  /** What the sun, the moon and the stars turn about. */
  readonly axis = new Vector3();
  /** How far they have turned since noon, in radians. */
  angle = 0;
  /** How much of the palette's directional light shines, from 0 to 1. */
  lightShare = 1;
  /** From 0 by day to 1 at night. */
  darkness = 0;
  /** From 0 by day and at night to 1 at sunrise and sunset. */
  twilight = 0;
  /** What the moon adds to the sky light of blocks. */
  readonly moonlight = new Color();
  readonly towardsNoon: Vector3;
  readonly #palettes: Record<Period, Palette>;

  constructor(noonSun: Readonly<Vec3>, colors: PaletteOverrides) {
    const noon = this.towardsNoon = new Vector3(...noonSun).normalize();
    const east = new Vector3(noon.z, 0, -noon.x);
    if (east.lengthSq() === 0) east.x = 1;
    this.axis.crossVectors(east, noon).normalize();
    this.#palettes = {
      day: Palette.of("day", colors.day),
      dawn: Palette.of("dawn", colors.dawn),
      dusk: Palette.of("dusk", colors.dusk),
      night: Palette.of("night", colors.night),
    };
  }

  /** The hour is from 0 up to 24. */
  setTime(hour: number): void {
    this.angle = 2 * Math.PI * (hour / HOURS_IN_DAY - 0.5);
    const altitude = Math.cos(this.angle);
    this.towardsSun.copy(this.towardsNoon).applyAxisAngle(this.axis, this.angle);

    const { day, dawn, dusk, night } = this.#palettes;
    const brightness = MathUtils.smoothstep(altitude, 0, FULL_DAY);
    // Blending is in linear light, where an even fade would look bright until its very end.
    this.darkness = 1 - (1 - MathUtils.smoothstep(-altitude, 0, -FULL_NIGHT)) ** 2;
    const share = Math.max(brightness, this.darkness);
    this.twilight = 1 - share;
    this.palette.blend(this.angle < 0 ? dawn : dusk, altitude > 0 ? day : night, share);
    // It is strongest three quarters of the way to full day.
    this.palette.warmHorizon(brightness ** 3 * (1 - brightness) / (0.75 ** 3 * 0.25));
    this.moonlight.copy(night.light).multiplyScalar(
      MOONLIGHT_ON_BLOCKS * night.intensity * this.darkness,
    );

    this.lightShare = MathUtils.smoothstep(Math.abs(altitude - HANDOVER), 0, HANDOVER_FADE);
    const light = this.towardsLight.copy(this.towardsSun);
    if (altitude < HANDOVER) light.negate();
    light.setY(Math.max(light.y, Math.min(LOWEST_LIGHT, this.towardsNoon.y))).normalize();
  }
}
