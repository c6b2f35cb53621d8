/** The share of a hit that no armor stops, so that no creep is immune. */
export const PIERCING_SHARE = 0.2;
