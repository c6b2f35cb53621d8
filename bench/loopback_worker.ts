/** The clients' ends of the sockets of loopback.ts. */
addEventListener("message", ({ data: { url, count } }: MessageEvent) => {
  for (let client = 0; client < count; client++) new WebSocket(url).binaryType = "arraybuffer";
});
