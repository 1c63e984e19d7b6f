import type { BuildOptions } from "esbuild";

/** Dependencies stay outside the bundle, so the package holds nobody else's code. */
export const BUNDLE = {
  entryPoints: {
    index: "index.ts",
    "document-extractor": "document-extractor.ts",
    worker: "src/workers/worker.ts",
    "trim-heap": "src/workers/trim-heap.ts",
    cli: "src/hosts/cli/main.ts",
    library: "src/hosts/library.ts",
    "openclaw-extractor": "src/hosts/openclaw/extractor.ts",
    "openclaw-tools": "src/hosts/openclaw/tools/plugin.ts",
  },
  outdir: "dist",
  chunkNames: "chunks/[name]-[hash]",
  bundle: true,
  splitting: true,
  format: "esm",
  platform: "node",
  target: "node26",
  // Otherwise each such pattern is built anew wherever it is used.
  supported: { "regexp-unicode-property-escapes": true },
  packages: "external",
} satisfies BuildOptions;
