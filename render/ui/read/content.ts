/** Anything that Preact can render. It is a documented equivalent of `ComponentChildren`. */
export type Content = object | string | number | bigint | boolean | null | undefined;
