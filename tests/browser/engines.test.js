// A round alone and one in a room, in Firefox and in WebKit.

import assert from 'node:assert/strict';
import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { createServer } from 'node:net';
import { setTimeout as pause } from 'node:timers/promises';
import puppeteer from 'puppeteer-core';
import { HOST, Reader, story } from './harness.js';

async function eventually(what, holds) {
  for (const end = Date.now() + 60_000; !(await holds().catch(() => false)); await pause(50))
    assert.ok(Date.now() < end, `never happened: ${what}`);
}

async function firefox(world) {
  const browser = await puppeteer.launch({
    browser: 'firefox',
    executablePath: execFileSync('sh', ['-c', 'command -v firefox-esr || command -v firefox'])
      .toString()
      .trim(),
    extraPrefsFirefox: { 'network.dns.localDomains': HOST, 'network.proxy.type': 0 },
  });
  world.endings.push(() => browser.close());
  const page = await browser.newPage();
  return {
    open: (path) => page.goto(world.url + path),
    text: () => page.evaluate(() => document.body.innerText),
    click: (selector) => page.click(selector),
    type: (selector, text) => page.type(selector, text),
  };
}

/** The driver cannot be given port 0. */
async function freePort() {
  const server = createServer();
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const { port } = server.address();
  await once(server.close(), 'close');
  return port;
}

async function webkit(world) {
  const screen = spawn('Xvfb', ['-displayfd', '1', '-nolisten', 'tcp'], {
    stdio: ['ignore', 'pipe', 'ignore'],
  });
  world.owns(screen);
  const [, display] = await new Reader(screen.stdout).until(/(\d+)\n/);
  const port = await freePort();
  const env = { PATH: process.env.PATH, HOME: world.home, DISPLAY: `:${display}` };
  world.owns(spawn('WebKitWebDriver', [`--port=${port}`], { env, stdio: 'ignore' }));
  async function call(path, body, method = 'POST') {
    const url = `http://127.0.0.1:${port}${path}`;
    const reply = await fetch(url, { method, body: JSON.stringify(body) });
    const { value } = await reply.json();
    assert.ok(reply.ok, JSON.stringify(value));
    return value;
  }
  await eventually('the driver listens', () => call('/status', undefined, 'GET'));
  const { sessionId } = await call('/session', { capabilities: { alwaysMatch: {} } });
  const session = `/session/${sessionId}`;
  world.endings.push(() => call(session, undefined, 'DELETE'));
  async function onElement(value, action, body) {
    const found = await call(`${session}/element`, { using: 'css selector', value });
    return call(`${session}/element/${Object.values(found)[0]}/${action}`, body);
  }
  return {
    open: (path) => call(`${session}/url`, { url: `http://127.0.0.1:${world.webPort}/${path}` }),
    text: () =>
      call(`${session}/execute/sync`, { script: 'return document.body.innerText', args: [] }),
    click: (selector) => onElement(selector, 'click', {}),
    type: (selector, text) => onElement(selector, 'value', { text: text.replace('\n', '\ue007') }),
  };
}

for (const engine of [firefox, webkit]) {
  story(`${engine.name} plays alone and in a room`, async (world) => {
    await world.serve('cow');
    const page = await engine(world);
    const sees = (text) => eventually(text, async () => (await page.text()).includes(text));
    await page.open('');
    await sees('3 letter word');
    await page.type('#guess-form input', 'owl\n');
    await sees('2 Cows and 0 Bulls');
    for (const letter of 'cow') await page.click(`.key[data-symbol=${letter}]`);
    await page.click('#guess');
    await sees('You got it in 2 guesses');

    const host = await world.telnet('Ann');
    const [, code] = await host.ask('/host race', /\/join (\w+)/);
    await page.open(`?join=${code}`);
    await sees('Join room');
    await page.click('#join-form button');
    await sees('Who is here (2)');
    await host.ask('/start\r\nowl\r\ncow', /right/);
    await sees('3 letter word');
    await page.type('#guess-form input', 'cow\n');
    await sees('Round 1 is over');
  });
}
