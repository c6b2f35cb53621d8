/** Why a backend was skipped, as part of a sentence. */
export function failureOf(backend: "WebGPU" | "WebGL2", error: unknown): string {
  const cause = error instanceof Error ? error.message : String(error);
  return `${backend} failed: ${cause.replace(/\.$/, "")}`;
}
