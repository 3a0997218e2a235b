import assert from 'node:assert/strict';
import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:net';
import { join } from 'node:path';
import { HOST, Reader, guess, press, sees, story } from './harness.js';

/** nginx takes no port 0, so the system is asked for a free one first. */
async function freePort() {
  const probe = createServer();
  await once(probe.listen(0, '127.0.0.1'), 'listening');
  const { port } = probe.address();
  await once(probe.close(), 'close');
  return port;
}

story("the docs' nginx configuration serves a room over TLS under a sub-path", async (world) => {
  const port = await freePort();
  const url = `https://${HOST}:${port}/cows/`;
  await world.serve('cow', '--web-url', url, '--trust-proxy', '127.0.0.1');
  const manual = readFileSync(new URL('../../docs/proxies.md', import.meta.url), 'utf8');
  const location = manual.match(/location \/cows\/ \{.*?\}/s)[0].replace('61680', world.webPort);
  const paths = ['client_body', 'proxy', 'fastcgi', 'uwsgi', 'scgi']
    .map((name) => `${name}_temp_path ${name};`)
    .join(' ');
  writeFileSync(
    join(world.home, 'nginx.conf'),
    `daemon off; pid pid; error_log stderr notice; events {}
    http { access_log off; ${paths} server { listen 127.0.0.1:${port} ssl; ssl_certificate cert; ssl_certificate_key key; ${location} } }`,
  );
  const options = {
    cwd: world.home,
    env: { PATH: `${process.env.PATH}:/usr/sbin` },
    stdio: 'pipe',
  };
  execFileSync(
    'openssl',
    `req -x509 -newkey rsa:2048 -nodes -subj /CN=${HOST} -keyout key -out cert`.split(' '),
    options,
  );
  const nginx = spawn('nginx', ['-p', world.home, '-c', 'nginx.conf', '-e', 'stderr'], options);
  world.owns(nginx);
  await new Reader(nginx.stderr).until(/start worker process \d/);

  const teacher = await world.telnet('Ann');
  const [, link] = await teacher.ask('/host race', /in a browser: (\S+)\r/);
  assert.match(link, /\/cows\/\?join=\w{6}$/);
  world.url = url;
  const page = await world.open(link.replace('/?', '?'), { ignoreHTTPSErrors: true });
  await press(page, 'Join');
  await teacher.until(/has joined/);
  await teacher.ask('/start', /Your guess/);
  await guess(page, 'owl');
  await page.reload();
  await sees(page, '#board', 'owl: 2 Cows');
  assert.equal(await page.locator('#link').inputValue(), link);
});
