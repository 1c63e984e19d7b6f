import { existsSync } from "node:fs";
import {
  access,
  chmod,
  constants,
  type DisposableTempDir,
  mkdir,
  mkdtempDisposable,
  rename,
  writeFile,
} from "node:fs/promises";
import { dirname, join } from "node:path";
import { messageOf, PagewiseError } from "../../../core/errors.ts";
import { extensionsDirOf, extractorDirOf } from "../names.ts";
import type { FolderFiles } from "./forwarders.ts";
import type { Host } from "./host.ts";

export async function checkWritable(host: Host): Promise<void> {
  const dir = extensionsDirOf(host.dir);
  try {
    await access(dir, constants.W_OK);
  } catch (error) {
    throw new PagewiseError(
      "host",
      `Cannot write to ${dir} (${(error as NodeJS.ErrnoException).code ?? messageOf(error)}). ` +
        `Take that one folder over, with \`sudo chown "$USER" "${dir}"\`, or install OpenClaw where you can write. ` +
        "Then run this again, without sudo, so that your own OpenClaw config is used.",
      { cause: error },
    );
  }
}

export const makeScratch = (parent: string): Promise<DisposableTempDir> =>
  mkdtempDisposable(join(parent, ".pagewise-"));

/** Sets modes whatever the umask: the gateway may run as another user, and it refuses world-writable plugins. */
export async function writeFolder(dir: string, files: FolderFiles): Promise<string> {
  for (const [name, text] of Object.entries(files)) {
    const path = join(dir, name);
    await mkdir(dirname(path), { recursive: true, mode: 0o755 });
    await writeFile(path, text);
    await chmod(path, 0o644);
  }
  await chmod(dir, 0o755);
  return dir;
}

/** Writes the folder beside its place and renames it in, so the host never sees half of it or one that fails `check`. */
export async function placeExtractor(
  host: Host,
  files: FolderFiles,
  check: (dir: string) => Promise<void>,
): Promise<void> {
  await using scratch = await makeScratch(extensionsDirOf(host.dir));
  const staged = await writeFolder(join(scratch.path, "new"), files);
  await check(staged);
  const target = extractorDirOf(host.dir);
  if (existsSync(target)) await rename(target, join(scratch.path, "old"));
  await rename(staged, target);
}

export async function removeExtractor(host: Host): Promise<void> {
  await using scratch = await makeScratch(extensionsDirOf(host.dir));
  await rename(extractorDirOf(host.dir), join(scratch.path, "old"));
}
