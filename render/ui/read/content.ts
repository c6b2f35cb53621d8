/** Anything that Preact can render: the same as its `ComponentChildren`, which has no documentation. */
export type Content = object | string | number | bigint | boolean | null | undefined;
