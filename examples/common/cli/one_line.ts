const HEAD = 300;
const TAIL = 150;

/** Makes a message that quotes a file or an argument safe to print: one short line, no controls. */
export function oneLine(message: string): string {
  const line = message.replace(/[\r\n\t]+/g, " ").replace(
    /[\p{C}\p{Zl}\p{Zp}]/gu,
    (control) => `\\u{${control.codePointAt(0)!.toString(16)}}`,
  );
  // The field's name is near the start and the advice at the end, so a long quote loses its middle.
  return line.length > HEAD + TAIL ? `${line.slice(0, HEAD)}...${line.slice(-TAIL)}` : line;
}
