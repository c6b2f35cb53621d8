// Without this, three's types are `any` under Deno.
// @ts-types="@types/three"
export * from "three";
