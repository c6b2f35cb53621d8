import { serveChunks } from "@basalt/voxel";

serveChunks();
