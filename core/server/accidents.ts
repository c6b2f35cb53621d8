const ACCIDENTS = [
  TypeError,
  RangeError,
  ReferenceError,
  SyntaxError,
  URIError,
  DOMException,
  ...Object.values(Deno.errors),
];

/** Whether the language or the runtime throws errors of this class, so that it suggests a bug. */
export function isAccident(error: unknown): boolean {
  return ACCIDENTS.some((type) => error instanceof type);
}
