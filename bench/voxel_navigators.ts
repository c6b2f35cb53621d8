/**
 * Basalt's navigation and its two peers behind one interface. The peers bake from triangles, and all
 * meshing and indexing of those is done before any timing.
 *
 * @module
 */
import type { Vec3 } from "@basalt/core";
import { meshChunk, VoxelNavigation, type VoxelWorld } from "@basalt/voxel";
import * as cat from "navcat";
import { generateTiledNavMesh as generateCatMesh } from "navcat/blocks";
import * as recast from "recast-navigation";
import * as generators from "recast-navigation/generators";
import { ok } from "node:assert";
import { HEIGHT, WIDTH } from "./voxel_worlds.ts";

await recast.init();

export interface Edit {
  readonly voxel: Vec3;
  readonly material: number;
}

export interface Navigator {
  /** Bakes the whole world, replacing the previous mesh. */
  bake(): void;
  /** Returns a function that updates the mesh for an edit that the world already contains. */
  prepare(edit: Edit): () => void;
  /** The place on the mesh that is nearest to a point, if there is one close by. */
  nearest(point: Vec3): Readonly<Vec3> | undefined;
  /** The points of a straightened path, in the library's own form, if it reaches the goal. */
  findPath(from: Vec3, to: Vec3): readonly Waypoint[] | undefined;
}

export type Waypoint = { readonly x: number; readonly z: number } | { readonly position: Vec3 };

// The default agent in cells: the coarsest grid on which the peers pass a tunnel 1 wide and 2 high.
const CELL = 0.25;
const TILE_CELLS = 16;
const RADIUS = 1;
const AGENT_HEIGHT = 7;
const CLIMB = 4;
const TILE = TILE_CELLS * CELL;
const BORDER = RADIUS + 3;
// Recast's defaults, in cells, apart from regions as small as navcat's guide has them.
const MIN_REGION = 8;
const MERGE_REGION = 20;
const EDGE_ERROR = 1.3;
const EDGE_LENGTH = 12;
const CORNERS = 6;
const SLOPE = 60;
const DETAIL_SPACING = 6;
const DETAIL_ERROR = 1;
/** How far a query looks for a polygon. The peers turn steps into slopes, so they need height. */
const REACH: Vec3 = [0.25, 1.25, 0.25];

export function basalt(blocks: VoxelWorld): Navigator {
  let navigation: VoxelNavigation;
  return {
    bake: () => void (navigation = new VoxelNavigation(blocks)),
    prepare: ({ voxel: [x, y, z], material }) => () => {
      blocks.edit(x, y, z, material);
      navigation.follow(blocks.drainChanges());
    },
    nearest: (point) => navigation.nearestPoint(point, REACH[1]),
    findPath: (from, to) => navigation.findPath(from, to),
  };
}

interface Triangles {
  readonly positions: Float32Array;
  readonly indices: Uint32Array;
}

/** The greedy meshes' triangles that reach into a box, seen from above. */
function trianglesOf(blocks: VoxelWorld, min: Vec3, max: Vec3): Triangles {
  const positions: number[] = [];
  for (const chunk of blocks.chunks()) {
    if (16 * chunk.x > max[0] || 16 * chunk.x + 16 < min[0]) continue;
    if (16 * chunk.z > max[2] || 16 * chunk.z + 16 < min[2]) continue;
    for (const mesh of meshChunk(blocks, chunk)) {
      for (let at = 0; at < mesh.indices.length; at += 3) {
        const corners = [...mesh.indices.subarray(at, at + 3)]
          .map((vertex) => [...mesh.positions.subarray(3 * vertex, 3 * vertex + 3)]);
        const overlaps = (axis: number): boolean =>
          corners.some((corner) => corner[axis] >= min[axis]) &&
          corners.some((corner) => corner[axis] <= max[axis]);
        if (overlaps(0) && overlaps(2)) positions.push(...corners.flat());
      }
    }
  }
  const indices = Uint32Array.from({ length: positions.length / 3 }, (_, index) => index);
  return { positions: Float32Array.from(positions), indices };
}

const BOUNDS: [Vec3, Vec3] = [[0, 0, 0], [WIDTH, HEIGHT, WIDTH]];

interface Tile extends Triangles {
  readonly x: number;
  readonly z: number;
  /** Its bounds with its border. */
  readonly min: Vec3;
  readonly max: Vec3;
}

/** The one to four tiles whose borders include a voxel, each with only its own triangles. */
function touchedTiles(blocks: VoxelWorld, voxel: Vec3): Tile[] {
  const border = BORDER * CELL;
  const tilesAlong = (at: number): number[] =>
    Array.from({ length: WIDTH / TILE }, (_, tile) => tile)
      .filter((tile) => tile * TILE - border < at + 1 && at < (tile + 1) * TILE + border);
  return tilesAlong(voxel[0]).flatMap((x) =>
    tilesAlong(voxel[2]).map((z) => {
      const min: Vec3 = [x * TILE - border, 0, z * TILE - border];
      const max: Vec3 = [(x + 1) * TILE + border, HEIGHT, (z + 1) * TILE + border];
      return { x, z, min, max, ...trianglesOf(blocks, min, max) };
    })
  );
}

export function navcat(blocks: VoxelWorld): Navigator {
  const triangles = trianglesOf(blocks, ...BOUNDS);
  const filter = cat.DEFAULT_QUERY_FILTER;
  let mesh: cat.NavMesh;
  return {
    bake() {
      mesh = generateCatMesh(triangles, {
        cellSize: CELL,
        cellHeight: CELL,
        tileSizeVoxels: TILE_CELLS,
        tileSizeWorld: TILE,
        walkableRadiusVoxels: RADIUS,
        walkableRadiusWorld: RADIUS * CELL,
        walkableClimbVoxels: CLIMB,
        walkableClimbWorld: CLIMB * CELL,
        walkableHeightVoxels: AGENT_HEIGHT,
        walkableHeightWorld: AGENT_HEIGHT * CELL,
        walkableSlopeAngleDegrees: SLOPE,
        borderSize: BORDER,
        minRegionArea: MIN_REGION,
        mergeRegionArea: MERGE_REGION,
        maxSimplificationError: EDGE_ERROR,
        maxEdgeLength: EDGE_LENGTH,
        maxVerticesPerPoly: CORNERS,
        detailSampleDistance: DETAIL_SPACING * CELL,
        detailSampleMaxError: DETAIL_ERROR * CELL,
      }).navMesh;
    },
    prepare({ voxel }) {
      const tiles = touchedTiles(blocks, voxel);
      return () => tiles.forEach((tile) => cat.addTile(mesh, bakeCatTile(tile)));
    },
    nearest(point) {
      const found = cat.findNearestPoly(
        cat.createFindNearestPolyResult(),
        mesh,
        point,
        REACH,
        filter,
      );
      return found.success ? found.position : undefined;
    },
    findPath(from, to) {
      const { flags, path } = cat.findPath(mesh, from, to, REACH, filter);
      return flags & cat.FindPathResultFlags.COMPLETE_PATH ? path : undefined;
    },
  };
}

/** The steps that navcat's own generator takes for a tile, which it does not export. */
function bakeCatTile({ x, z, min, max, positions, indices }: Tile): cat.NavMeshTile {
  const context = cat.BuildContext.create();
  const size = TILE_CELLS + 2 * BORDER;
  const field = cat.createHeightfield(size, size, [...min, ...max], CELL, CELL);
  const areas = new Uint8Array(indices.length / 3);
  cat.markWalkableTriangles(positions, indices, areas, SLOPE);
  cat.rasterizeTriangles(context, field, positions, indices, areas, CLIMB);
  cat.filterLowHangingWalkableObstacles(field, CLIMB);
  cat.filterLedgeSpans(field, AGENT_HEIGHT, CLIMB);
  cat.filterWalkableLowHeightSpans(field, AGENT_HEIGHT);
  const compact = cat.buildCompactHeightfield(context, AGENT_HEIGHT, CLIMB, field);
  cat.erodeWalkableArea(RADIUS, compact);
  cat.buildDistanceField(compact);
  cat.buildRegions(context, compact, BORDER, MIN_REGION, MERGE_REGION);
  const flags = cat.ContourBuildFlags.CONTOUR_TESS_WALL_EDGES;
  const contours = cat.buildContours(context, compact, EDGE_ERROR, EDGE_LENGTH, flags);
  const polyMesh = cat.buildPolyMesh(context, contours, CORNERS);
  polyMesh.areas.fill(0);
  polyMesh.flags.fill(1);
  const detail = cat.buildPolyMeshDetail(
    context,
    polyMesh,
    compact,
    DETAIL_SPACING * CELL,
    DETAIL_ERROR * CELL,
  );
  const { vertices, polys } = cat.polyMeshToTilePolys(polyMesh);
  return cat.buildTile({
    ...cat.polyMeshDetailToTileDetailMesh(polys, detail),
    bounds: polyMesh.bounds,
    vertices,
    polys,
    tileX: x,
    tileY: z,
    tileLayer: 0,
    cellSize: CELL,
    cellHeight: CELL,
    walkableHeight: AGENT_HEIGHT * CELL,
    walkableRadius: RADIUS * CELL,
    walkableClimb: CLIMB * CELL,
  });
}

const RECAST_CONFIG: recast.RecastConfig = {
  ...recast.recastConfigDefaults,
  cs: CELL,
  ch: CELL,
  tileSize: TILE_CELLS,
  walkableRadius: RADIUS,
  walkableHeight: AGENT_HEIGHT,
  walkableClimb: CLIMB,
  // navcat treats these two as the side lengths of squares.
  minRegionArea: Math.round(Math.sqrt(MIN_REGION)),
  mergeRegionArea: Math.round(Math.sqrt(MERGE_REGION)),
};

export function recastNavigation(blocks: VoxelWorld): Navigator {
  const { positions, indices } = trianglesOf(blocks, ...BOUNDS);
  const { config } = generators.buildTiledNavMeshRcConfig({
    recastConfig: RECAST_CONFIG,
    navMeshBounds: BOUNDS,
  });
  const context = new recast.RecastBuildContext(false);
  const vector = ([x, y, z]: Vec3): recast.Vector3 => ({ x, y, z });
  const options = { halfExtents: vector(REACH), maxPathPolys: 512 };
  let mesh: recast.NavMesh | undefined;
  let query: recast.NavMeshQuery | undefined;
  // The default of 2048 nodes gives up on the longer paths.
  const queries = (): recast.NavMeshQuery =>
    query ??= new recast.NavMeshQuery(mesh!, { maxNodes: 8192 });

  function prepareTile(tile: Tile): () => void {
    const vertices = new recast.VerticesArray();
    const triangles = new recast.TrianglesArray();
    vertices.copy([...tile.positions]);
    triangles.copy([...tile.indices]);
    const chunky = new recast.RecastChunkyTriMesh();
    const { x, z } = tile;
    ok(chunky.init(vertices, triangles, tile.indices.length / 3, 256));
    const bmin: Vec3 = [x * TILE, 0, z * TILE];
    const bmax: Vec3 = [(x + 1) * TILE, HEIGHT, (z + 1) * TILE];
    return () => {
      const baked = generators.generateTileNavMeshData(
        vertices,
        triangles,
        config,
        chunky,
        { x, y: z, bmin, bmax },
        {},
        false,
        context,
      );
      ok(baked.success && baked.data);
      mesh!.removeTile(mesh!.getTileRefAt(x, z, 0));
      mesh!.addTile(baked.data, recast.Detour.DT_TILE_FREE_DATA, 0);
    };
  }

  return {
    bake() {
      query?.destroy();
      query = undefined;
      mesh?.destroy();
      mesh =
        generators.generateTiledNavMesh(positions, indices, { ...RECAST_CONFIG, bounds: BOUNDS })
          .navMesh;
    },
    prepare({ voxel }) {
      const tiles = touchedTiles(blocks, voxel).map(prepareTile);
      return () => tiles.forEach((bakeTile) => bakeTile());
    },
    nearest(point) {
      const { nearestRef, nearestPoint: { x, y, z } } = queries().findNearestPoly(
        vector(point),
        options,
      );
      return nearestRef === 0 ? undefined : [x, y, z];
    },
    findPath(from, to) {
      // The peer also reports a partial path as a success.
      const { path } = queries().computePath(vector(from), vector(to), options);
      const end = path.at(-1);
      return end && Math.abs(end.x - to[0]) + Math.abs(end.z - to[2]) < CELL &&
          Math.abs(end.y - to[1]) <= REACH[1]
        ? path
        : undefined;
    },
  };
}
