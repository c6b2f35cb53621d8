import { kernelReport } from "./report.ts";

console.log(JSON.stringify(kernelReport()));
