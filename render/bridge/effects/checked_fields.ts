/**
 * Copies some settings into an object whose fields can be assigned one at a time. `check` gets the
 * settings as they would be, and throws to refuse the change.
 */
export function withCheckedFields<T extends object>(
  settings: T,
  check: (changed: T) => unknown,
): T {
  let current = { ...settings };
  const fields = {} as T;
  for (const name of Object.keys(settings) as (keyof T)[]) {
    Object.defineProperty(fields, name, {
      enumerable: true,
      get: () => current[name],
      set(value) {
        const changed = { ...current, [name]: value };
        check(changed);
        current = changed;
      },
    });
  }
  return Object.preventExtensions(fields);
}
