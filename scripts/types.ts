import { exec } from "node:child_process";
import { glob, rm } from "node:fs/promises";
import { join, resolve } from "node:path";
import { promisify } from "node:util";

const tsc = async (args: string): Promise<string> =>
  (await promisify(exec)(`tsc --ignoreConfig --strict --target es2026 --module nodenext --types node ${args}`)).stdout;

/** Writes the declarations of `entry`, and of those files only that they refer to. */
export async function writeTypes(entry: string, outDir: string): Promise<void> {
  await tsc(`${entry} --declaration --emitDeclarationOnly --noCheck --rootDir . --outDir ${outDir}`);
  const listed = await tsc(`${outDir}/${entry.replace(/\.ts$/, ".d.ts")} --listFilesOnly`);
  const used = new Set(listed.split(/\r?\n/).map((path) => resolve(path)));
  for await (const path of glob(join(outDir, "**/*.d.ts"))) if (!used.has(resolve(path))) await rm(path);
}
