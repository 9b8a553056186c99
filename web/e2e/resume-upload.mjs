/**
 * Kills the API in the middle of a tus transfer, and checks that the transfer resumes to the same checksum in little
 * memory.
 *
 *     node web/e2e/resume-upload.mjs APS_BINARY MEGABYTES
 */

import { spawn } from 'node:child_process';
import { createHash, randomBytes } from 'node:crypto';
import { once } from 'node:events';
import { createReadStream } from 'node:fs';
import { chmod, mkdtemp, readFile, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';

import { Upload } from 'tus-js-client';

const MEBIBYTE = 2 ** 20;
const CHUNK_BYTES = 32_000_000;
const MAX_MEMORY_BYTES = 200_000_000;
const TIMEOUT_MS = 30 * 60_000;
const USER = { email: 'technician@lab.example', password: randomBytes(16).toString('hex') };
const VCF_HEADER = [
  '##fileformat=VCFv4.2',
  '##contig=<ID=chr1,length=248956422>',
  '##FORMAT=<ID=GT,Number=1,Type=String,Description="Genotype">',
  '#CHROM\tPOS\tID\tREF\tALT\tQUAL\tFILTER\tINFO\tFORMAT\tSAMPLE1',
  'chr1\t1000\t.\tA\tG\t.\t.\t.\tGT\t0/1\n',
].join('\n');

const [binary, megabytes] = process.argv.slice(2);
const size = Number(megabytes) * MEBIBYTE;
if (!binary || !Number.isInteger(Number(megabytes)) || size < 2 * CHUNK_BYTES) {
  console.error('Usage: node resume-upload.mjs APS_BINARY MEGABYTES (62 or more, for two whole chunks)');
  process.exit(2);
}

const folder = await mkdtemp(join(tmpdir(), 'aps-resume-'));
const children = [];

function aps(...args) {
  // Whatever database or store the shell names is not this check's to write in.
  const env = { ...process.env, DATABASE_URL: undefined, APS_STORAGE_URL: undefined };
  const child = spawn(resolve(binary), [...args, '--data-dir', join(folder, 'data')], { env });
  child.output = '';
  for (const stream of [child.stdout, child.stderr]) stream.on('data', (text) => (child.output += text));
  children.push(child);
  return child;
}

/** Resolves to the match once the process has printed `pattern`. */
function printed(child, pattern) {
  return new Promise((found, fail) => {
    for (const stream of [child.stdout, child.stderr]) {
      stream.on('data', () => pattern.test(child.output) && found(pattern.exec(child.output)));
    }
    child.on('error', fail);
    child.on('close', () => fail(new Error(`${child.spawnargs.join(' ')} ended early:\n${child.output}`)));
  });
}

async function stop(child, signal) {
  if (child.pid === undefined || child.exitCode !== null || child.signalCode !== null) return;
  child.kill(signal);
  await once(child, 'exit');
}

async function addUser() {
  const child = aps('user', 'add', USER.email, '--role', 'technician');
  child.stdin.end(`${USER.password}\n`);
  const [code] = await once(child, 'close');
  if (code !== 0) throw new Error(`The user was not added:\n${child.output}`);
}

async function post(url, init) {
  const response = await fetch(url, { method: 'POST', ...init });
  if (!response.ok) throw new Error(`${url} answered ${response.status}: ${await response.text()}`);
  return response.json();
}

async function startApiAndSignIn(port) {
  const child = aps('api', '--listen', `127.0.0.1:${port}`);
  const [, origin] = await printed(child, /ready at (http:\S+)\s/);
  const base = `${origin}/api`;
  const headers = { 'Content-Type': 'application/json' };
  const { token } = await post(`${base}/authUser`, { headers, body: JSON.stringify(USER) });
  return { child, base, port: new URL(origin).port, authorization: `Bearer ${token}` };
}

/** In bytes; undefined on a system without /proc. */
async function peakMemory({ pid }) {
  const status = await readFile(`/proc/${pid}/status`, 'utf8').catch(() => '');
  const kibibytes = /^VmHWM:\s*(\d+) kB/m.exec(status)?.[1];
  return kibibytes && Number(kibibytes) * 1024;
}

/** The filler never repeats, so that a piece stored twice or out of order changes the checksum. */
async function writeVcf(path) {
  const hash = createHash('sha256');
  function* blocks() {
    for (let written = 0; written < size; written += MEBIBYTE) {
      const block = Buffer.from(randomBytes(MEBIBYTE / 2).toString('hex'));
      if (written === 0) block.write(VCF_HEADER);
      block.write('\n', MEBIBYTE - 1);
      hash.update(block);
      yield block;
    }
  }
  await writeFile(path, blocks());
  return hash.digest('hex');
}

/** Sends the file, with a restart in the middle of a chunk about halfway. The client's own retries do the resuming. */
async function transferAcrossRestart(path) {
  let api = await startApiAndSignIn(0);
  const killAt = (Math.floor(size / 2 / CHUNK_BYTES) + 0.25) * CHUNK_BYTES;
  const seen = { created: 0, peaks: [] };
  let killed, restarted;

  async function kill() {
    seen.peaks.push(await peakMemory(api.child));
    await stop(api.child, 'SIGKILL');
  }

  const transferId = await new Promise((done, fail) => {
    const upload = new Upload(createReadStream(path), {
      endpoint: `${api.base}/tus`,
      metadata: { filename: 'large.vcf' },
      chunkSize: CHUNK_BYTES,
      retryDelays: Array(120).fill(500),
      async onBeforeRequest(request) {
        // The API stays down until the client asks where to resume, so a request fails even if the kill fell between two.
        await killed;
        if (killed && request.getMethod() === 'HEAD') api = await (restarted ??= startApiAndSignIn(api.port));
        request.setHeader('Authorization', api.authorization);
      },
      onAfterResponse(request, response) {
        if (request.getMethod() === 'POST') seen.created++;
        if (request.getMethod() === 'HEAD') seen.resumedAt ??= Number(response.getHeader('Upload-Offset'));
      },
      onProgress(sent) {
        if (killed || sent < killAt) return;
        seen.killedAt = sent;
        killed = kill().catch(fail);
      },
      onSuccess: () => done(upload.url.split('/').at(-1)),
      onError: fail,
    });
    upload.start();
  });
  return { api, transferId, ...seen };
}

async function check() {
  // Under root, Postgres runs as another user, who must be able to reach its files.
  await chmod(folder, 0o755);
  const path = join(folder, 'large.vcf');
  const sha256 = await writeVcf(path);
  // It keeps the private Postgres up while the API is down.
  await printed(aps('worker'), /worker started/);
  await addUser();

  const began = performance.now();
  const { api, transferId, created, killedAt, resumedAt, peaks } = await transferAcrossRestart(path);
  const body = new FormData();
  body.append('preview', 'true');
  body.append('transferIds', transferId);
  const headers = { Authorization: api.authorization };
  const { files, samples } = await post(`${api.base}/uploadGeneticVcf`, { headers, body });
  const seconds = (performance.now() - began) / 1000;
  peaks.push(await peakMemory(api.child));

  const [before, after] = peaks.map((bytes) => (bytes ? `${(bytes / 1e6).toFixed(1)} MB` : 'not measured'));
  console.log(`file             ${size} bytes, in ${seconds.toFixed(1)} s with the restart`);
  console.log(`API killed at    ${killedAt} bytes sent`);
  console.log(`resumed from     ${resumedAt} bytes`);
  console.log(`sha256 sent      ${sha256}`);
  console.log(`sha256 stored    ${files[0].sha256}`);
  console.log(`API peak memory  ${before} before the kill, ${after} after it`);

  const faults = [
    files[0].sha256 !== sha256 && 'The checksums differ.',
    samples[0]?.name !== 'SAMPLE1' && 'The server did not read the stored header.',
    !(resumedAt > 0 && created === 1) && 'The transfer did not resume.',
    peaks.some((bytes) => bytes >= MAX_MEMORY_BYTES) && 'The API used 200 MB or more.',
  ].filter(Boolean);
  if (faults.length > 0) throw new Error(faults.join(' '));
}

const cutShort = new Promise((_, fail) => {
  setTimeout(() => fail(new Error('The check did not end in time.')), TIMEOUT_MS);
  for (const signal of ['SIGINT', 'SIGTERM']) process.on(signal, () => fail(new Error(`Stopped by ${signal}.`)));
});
try {
  await Promise.race([check(), cutShort]);
} catch (error) {
  console.error(error.message);
  process.exitCode = 1;
}
// The worker goes last, and stops Postgres.
for (const child of children.toReversed()) await stop(child, 'SIGTERM');
await rm(folder, { recursive: true, force: true });
process.exit();
