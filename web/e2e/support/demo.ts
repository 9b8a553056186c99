/** Starts `aps demo` for the whole run, in a folder of its own, and stops it afterwards. */

import { join } from 'node:path';

import { startAps } from './aps';

export default async function startDemo() {
  const { url, folder, stop } = await startAps('demo');
  process.env.APS_E2E_URL = url;
  process.env.APS_E2E_DATA_DIR = folder;
  process.env.APS_E2E_SAMPLES = join(folder, 'samples');
  return stop;
}
