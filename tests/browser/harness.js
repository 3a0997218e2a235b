// Starts the real server and Chromium on loopback. All that a World starts ends with it.

import assert from 'node:assert/strict';
import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { connect } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { after, test } from 'node:test';
import { fileURLToPath } from 'node:url';
import { chromium } from 'playwright-core';

const target =
  process.env.CARGO_TARGET_DIR ?? fileURLToPath(new URL('../../target', import.meta.url));
/** Not localhost, so that the page is no secure context, as in a classroom. */
export const HOST = 'cows.test';
/** Only a failing test waits this long. */
const PATIENCE = 30_000;

let launching;
export function browser() {
  const executablePath =
    process.env.CHROMIUM ?? execFileSync('sh', ['-c', 'command -v chromium']).toString().trim();
  const args = [
    `--host-resolver-rules=MAP ${HOST} 127.0.0.1, MAP * ~NOTFOUND`,
    '--no-proxy-server',
    '--disable-quic',
  ];
  return (launching ??= chromium.launch({ executablePath, args }));
}

/** Collects a stream's text, and waits for parts of it. */
export class Reader {
  unread = '';

  constructor(stream) {
    this.stream = stream.setEncoding('utf8').on('data', (text) => (this.unread += text));
  }

  async until(pattern) {
    for (;;) {
      const match = this.unread.match(pattern);
      if (match) {
        this.unread = this.unread.slice(match.index + match[0].length);
        return match;
      }
      await once(this.stream, 'data', { signal: AbortSignal.timeout(PATIENCE) }).catch(() =>
        assert.fail(`no ${pattern} in:\n${this.unread}`),
      );
    }
  }
}

class Telnet extends Reader {
  ask(line, pattern) {
    this.stream.write(`${line}\r\n`);
    return this.until(pattern);
  }
}

export class World {
  endings = [];
  faults = [];
  home = mkdtempSync(join(tmpdir(), 'cowsbulls-'));
  state = join(this.home, '.local/state/cowsbulls');

  /** With no `words`, it has the built-in ones. */
  async serve(words, ...flags) {
    if (words) {
      writeFileSync(join(this.home, 'words'), words);
      flags.push('-d', 'words');
    }
    const options = {
      cwd: this.home,
      env: { HOME: this.home },
      stdio: ['ignore', 'ignore', 'pipe'],
    };
    this.server = spawn(
      join(target, 'debug/cowsbulls-telnetd'),
      ['-b', '127.0.0.1', '-p', '0', '--web-port', '0', ...flags],
      options,
    );
    this.owns(this.server);
    this.log = new Reader(this.server.stderr);
    this.telnetPort = (await this.log.until(/listening on .*:(\d+)\n/))[1];
    this.webPort = (await this.log.until(/listening for browsers on .*:(\d+)\n/))[1];
    this.url = `http://${HOST}:${this.webPort}/`;
  }

  /** Runs the client, or with `program` the server, as the operator would. */
  operate(words, program = 'cowsbulls') {
    const options = { env: { HOME: this.home, STATE_DIRECTORY: this.state } };
    return execFileSync(join(target, 'debug', program), words, options);
  }

  owns(child) {
    const exited = once(child, 'exit');
    this.endings.push(() => child.kill() && exited);
  }

  async telnet(name) {
    const player = new Telnet(connect(this.telnetPort, '127.0.0.1').on('error', () => {}));
    this.endings.push(() => player.stream.destroy());
    await player.until(/Your guess\? /);
    if (name) await player.ask(`/name ${name}`, /You are now/);
    return player;
  }

  async telnetIn(code, name) {
    const player = await this.telnet(name);
    await player.ask(`/join ${code}`, /You're in room/);
    return player;
  }

  async device(options) {
    const context = await (await browser()).newContext(options);
    this.endings.push(() => context.close());
    context.setDefaultTimeout(PATIENCE);
    return context;
  }

  /**
   * On a device of its own. `page.received` has every message that it was sent, and `page.asked`
   * every question, to which it says yes while it `agrees`.
   */
  async open(path = '', options = {}) {
    return this.openTab(await this.device(options), path);
  }

  async openTab(context, path = '') {
    const page = Object.assign(await context.newPage(), { received: [], asked: [], agrees: true });
    const url = new URL(path, this.url);
    page.on('dialog', (question) => {
      page.asked.push(question.message());
      (page.agrees ? question.accept() : question.dismiss()).catch(() => {});
    });
    page.on('pageerror', (error) => this.faults.push(error.stack));
    page.on(
      'console',
      (line) =>
        line.type() === 'error' && !/WebSocket/.test(line.text()) && this.faults.push(line.text()),
    );
    page.on(
      'request',
      (request) => new URL(request.url()).origin === url.origin || this.faults.push(request.url()),
    );
    page.on('websocket', (socket) =>
      socket.on('framereceived', ({ payload }) => page.received.push(payload)),
    );
    await page.goto(`${url}`);
    return page;
  }

  /** A page that has opened a room, and the room's code. */
  async host(way = /Open a room/, options = {}) {
    const page = await this.open('', options);
    await press(page, 'Friends');
    await press(page, way);
    await sees(page, '#host', 'You are the host');
    return [page, await page.locator('#invite .code').textContent()];
  }

  async pupil(code, name, options = {}) {
    const page = await this.open(`?join=${code}`, options);
    await joinAs(page, name);
    // A string would match in any case, and so find Leo in a guest called GentleOwl.
    await sees(page, '#people', new RegExp(name));
    return page;
  }

  async end() {
    for (const ending of this.endings.reverse()) await ending();
    rmSync(this.home, { recursive: true });
    assert.deepEqual(this.faults, []);
  }
}

let isClosingArranged = false;
/** A test with a World. It also fails on any error in a page, and on any request to another origin. */
export function story(name, tell) {
  if (!isClosingArranged) after(async () => (await launching)?.close());
  isClosingArranged = true;
  test(name, async () => {
    const world = new World();
    try {
      await tell(world);
    } finally {
      await world.end();
    }
  });
}

/** Once it takes taps. Before that, Playwright would scroll the page in search of a way to reach it. */
export const button = (page, name) =>
  page.getByRole('button', { name, exact: true }).and(page.locator(':not(.shielded, .shielded *)'));

export const press = (page, name) => button(page, name).click();

export async function sees(page, selector, text) {
  await page
    .locator(selector)
    .filter({ hasText: text, visible: true })
    .first()
    .waitFor()
    .catch(async () =>
      assert.fail(`no ${text} in ${selector}:\n${await page.locator('body').innerText()}`),
    );
}

export async function enter(page, label, text) {
  const field = page.getByLabel(label, { exact: true }).filter({ visible: true });
  await field.fill(text);
  await field.press('Enter');
}

/** As a newcomer, also at a device that knows someone. */
export async function joinAs(page, name) {
  const other = page.locator('#someone-else:visible');
  await other.or(page.locator('#join-form:visible')).first().waitFor();
  if (await other.count()) await other.click();
  await enter(page, 'Your name', name);
}

export async function guess(page, text, reply = /./) {
  await enter(page, 'Your guess', text);
  await sees(page, '#board li', `${text.toLowerCase()}: `);
  await sees(page, '#said', reply);
}

/** The board as a screen reader has it. */
export const rows = (page) => page.locator('#board .unseen').allTextContents();

/** The workbook that a button gives, as lines with commas between the cells. Text has quotes. */
export async function downloaded(page, name) {
  const [file] = await Promise.all([page.waitForEvent('download'), press(page, name)]);
  assert.match(file.suggestedFilename(), /\.xlsx$/);
  const path = await file.path();
  const all = (part, pattern) => [
    ...execFileSync('busybox', ['unzip', '-p', path, `xl/${part}.xml`])
      .toString()
      .matchAll(pattern),
  ];
  const texts = all('sharedStrings', /<t.*?>(.*?)</g).map(([, text]) => `"${text}"`);
  const cells = (row) =>
    [...row.matchAll(/( t="s")?><v>(.*?)</g)].map(([, isText, it]) => (isText ? texts[it] : it));
  return all('worksheets/sheet1', /<row.*?<\/row>/g).map(([row]) => cells(row).join());
}

/** Whole, on the screen and under nothing else, on a page that has not scrolled. */
export async function assertInView(page, ...selectors) {
  const isInView = (selector) => {
    const element = document.querySelector(selector);
    const { left, right, top, bottom } = element?.getBoundingClientRect() ?? {};
    const isOnTop = (y) => element.contains(document.elementFromPoint((left + right) / 2, y));
    return element && !scrollY && right <= innerWidth && [top + 3, bottom - 3].every(isOnTop);
  };
  for (const selector of selectors)
    await page.waitForFunction(isInView, selector).catch(() => assert.fail(`${selector} is cut`));
}
