/** What rules, the bot and a picture must agree on, in metres and seconds. */
export const PLAYER_RADIUS = 0.35;
export const PLAYER_HEIGHT = 1.4;
export const PLAYER_SPEED = 7;
export const SHOT_RADIUS = 0.3;
export const PICKUP_RADIUS = 0.6;

export type RockSize = "small" | "medium" | "large";
export const ROCK_RADIUS: Readonly<Record<RockSize, number>> = {
  small: 0.5,
  medium: 0.8,
  large: 1.2,
};
