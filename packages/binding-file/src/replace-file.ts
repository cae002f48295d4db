import { randomUUID } from 'node:crypto';
import fs from 'node:fs/promises';
import path from 'node:path';

/** Readers see the old content or the new, never a part. The change lasts once its directory is flushed. */
export async function replaceFile(file: string, content: string | AsyncIterable<Buffer>, mode?: number): Promise<void> {
  const directory = path.dirname(file);
  await makeDirectory(directory);
  const temporary = path.join(directory, `.${randomUUID()}.tmp`);
  const handle = await fs.open(temporary, 'wx', mode);
  try {
    // Opening applies the umask, which would narrow the mode.
    if (mode !== undefined) await handle.chmod(mode);
    await fs.writeFile(handle, content);
    await handle.sync();
    await fs.rename(temporary, file);
  } finally {
    await handle.close();
    await fs.rm(temporary, { force: true });
  }
}

/** Makes a directory and its parents last, and returns the outermost one that is new. */
export async function makeDirectory(directory: string, mode?: number): Promise<string | undefined> {
  const outermost = await fs.mkdir(directory, { recursive: true, mode });
  for (let made = directory; outermost && made.startsWith(outermost); made = path.dirname(made)) {
    await flushDirectory(path.dirname(made));
  }
  return outermost;
}

export async function flushDirectory(directory: string): Promise<void> {
  // Windows cannot flush a directory.
  if (process.platform === 'win32') return;
  const handle = await fs.open(directory, 'r');
  await handle.sync().finally(() => handle.close());
}
