export function parseSeed(text: string): number {
  if (/^-?\d+$/.test(text) && Number.isSafeInteger(Number(text))) return Number(text);
  throw new Error(`--seed must be a whole number below 2^53 in size, not ${JSON.stringify(text)}`);
}

export function parseTicks(text: string): number {
  if (/^\d+$/.test(text) && Number.isSafeInteger(Number(text))) return Number(text);
  throw new Error(`--ticks must be a whole number, 0 or more, not ${JSON.stringify(text)}`);
}
