/**
 * Lets a class write its own `readonly` fields. They are public fields rather than getters, so that
 * a save or a diff shows the names that users know.
 */
export function writable<Type>(self: Type): { -readonly [Key in keyof Type]: Type[Key] } {
  return self;
}
