/** The address's `?seed=`, or else a new seed each time. */
export function pageSeed(): number {
  const text = new URL(document.URL).searchParams.get("seed");
  if (text === null) return Date.now();
  if (/^\d{1,15}$/.test(text)) return Number(text);
  const message = `Cannot start: the seed ${JSON.stringify(text)} is not a whole number`;
  document.body.textContent = message;
  throw new RangeError(message);
}
