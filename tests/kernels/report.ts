/**
 * What a runtime makes of a large game, with kernels and without.
 *
 * @module
 */
import { Crowd } from "./crowd.ts";

export function kernelReport(): { usesSimd: boolean; digest: string; plainDigest: string } {
  const [simd, plain] = [true, false].map((simd) => {
    const crowd = new Crowd(4, { simd });
    for (let frame = 0; frame < 12; frame++) crowd.play();
    return crowd.game;
  });
  return { usesSimd: simd.usesSimd, digest: simd.digest(), plainDigest: plain.digest() };
}
