/** Starts `aps demo` for the whole run, in a folder of its own, and stops it afterwards. */

import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { chmod, mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';

const START_TIMEOUT_MS = 300_000;

export default async function startDemo() {
  const binary = resolve(process.env.APS_BIN ?? join(import.meta.dirname, '../../../target/debug/aps'));
  const folder = await mkdtemp(join(tmpdir(), 'aps-e2e-'));
  // Under root, Postgres runs as another user, who must be able to reach its files.
  await chmod(folder, 0o755);
  // Whatever database or store the shell names is not the tests' to write in.
  const env = { ...process.env, DATABASE_URL: undefined, APS_STORAGE_URL: undefined };
  const demo = spawn(binary, ['demo', '--data-dir', folder, '--listen', '127.0.0.1:0'], { env });

  async function stop() {
    if (demo.pid !== undefined && demo.exitCode === null && demo.signalCode === null) {
      demo.kill('SIGTERM');
      await once(demo, 'exit');
    }
    await rm(folder, { recursive: true, force: true });
  }

  let output = '';
  const address = new Promise<string>((ready, fail) => {
    const giveUp = (why: string) => fail(new Error(`${binary} ${why}\n${output}`));
    for (const stream of [demo.stdout, demo.stderr]) {
      stream.on('data', (text: Buffer) => {
        output += text.toString();
        const found = /ready at (http:\S+)\s/.exec(output)?.[1];
        if (found) ready(found);
      });
    }
    demo.on('error', (error) => giveUp(`did not start (${error.message}). Build it, or set APS_BIN.`));
    demo.on('exit', () => giveUp('ended before it was ready'));
    setTimeout(giveUp, START_TIMEOUT_MS, 'was not ready in time').unref();
  });

  try {
    process.env.APS_E2E_URL = await address;
  } catch (error) {
    await stop();
    throw error;
  }
  process.env.APS_E2E_SAMPLES = join(folder, 'samples');
  return stop;
}
