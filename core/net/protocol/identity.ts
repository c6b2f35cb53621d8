/**
 * The limits on what a client sends to identify its player. Both sides check them.
 *
 * @module
 */
export const MIN_SECRET_LENGTH = 16;
export const MAX_SECRET_LENGTH = 256;
export const MAX_CREDENTIALS_BYTES = 8192;

export function isSecret(value: unknown): value is string {
  return typeof value === "string" && value.length >= MIN_SECRET_LENGTH &&
    value.length <= MAX_SECRET_LENGTH;
}

export function isCredentials(value: unknown): value is string {
  return typeof value === "string" && value.length <= MAX_CREDENTIALS_BYTES &&
    new TextEncoder().encode(value).length <= MAX_CREDENTIALS_BYTES;
}

/** Returns 128 random bits as 32 hexadecimal digits. */
export function randomId(): string {
  const words = crypto.getRandomValues(new Uint32Array(4));
  return Array.from(words, (word) => word.toString(16).padStart(8, "0")).join("");
}
