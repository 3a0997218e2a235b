// The page on a phone: its keyboard, its pencil, and a finger that taps twice.

import assert from 'node:assert/strict';
import { setTimeout as pause } from 'node:timers/promises';
import { DEVICES } from './devices.js';
import { assertInView, button, guess, press, rows, sees, story } from './harness.js';

const key = (page, letter) => button(page, new RegExp(`^${letter}(,|$)`));

async function spell(page, word) {
  for (const letter of word) await key(page, letter).tap();
}

async function play(page, word) {
  await spell(page, word);
  await button(page, 'Guess').tap();
  await sees(page, '#board li', `${word}: `);
}

async function choose(page, game, way, options = {}) {
  await press(page, 'Games');
  await page.getByRole('radio', { name: game }).check();
  for (const [name, value] of Object.entries(options))
    await page.locator(`#games [name=${name}]`).selectOption(value);
  await press(page, way);
}

for (const size of ['phone', 'narrow', 'sideways', 'tablet']) {
  story(
    `twenty guesses and the daily word are tapped with no scrolling: ${size}`,
    async (world) => {
      await world.serve('moon');
      const page = await world.open('', DEVICES[size]);
      await spell(page, 'max');
      assert.equal(await page.getByLabel('Your guess').getAttribute('inputmode'), 'none');
      await button(page, 'Backspace').tap();
      assert.deepEqual(await page.locator('#placed .tile').allTextContents(), ['m', 'a', '', '']);
      await spell(page, 'ps');
      await page.keyboard.press('Enter');
      await sees(page, '#board li', 'maps: 0 Cows and 1 Bull');
      await press(page, 'Give up');
      await press(page, 'Daily');
      await sees(page, '#title', 'Daily');
      for (const letter of 'abcdefghijklpqrstuvw') {
        await guess(page, `${letter}oom`);
        await assertInView(page, '#keys', '#placed', '#board li:last-child', '#aids');
      }
      await play(page, 'moon');
      await assertInView(page, '#copy-daily', '#daily-share', '#again', '#said');
      assert.ok(await page.evaluate(() => document.documentElement.scrollHeight <= innerHeight));
    },
  );
}

story('a pupil taps a whole alphabet, and sees the results', async (world) => {
  await world.serve('cow');
  const teacher = await world.telnet('Ann');
  const [, code] = await teacher.ask('/host race', /\/join (\w+)/);
  const mia = await world.pupil(code, 'Mia', DEVICES.phone);
  await teacher.ask('/list été\r\n/watch\r\n/start', /Round 1/);
  for (const letter of 'été') {
    if (letter === 'é') await button(mia, /^Accents/).tap();
    await key(mia, letter === 'é' ? 'ç' : 'z').waitFor();
    await spell(mia, letter);
  }
  await button(mia, 'Guess').tap();
  await assertInView(mia, '#results-title', '#results .own');
});

story('the pencil marks a letter everywhere and outlasts a reload', async (world) => {
  await world.serve('cow');
  const page = await world.open('', DEVICES.phone);
  for (const word of ['owl', 'low']) await play(page, word);
  const marked = (mark) => page.locator(`#board [data-pencil=${mark}]`);
  await page.locator('#board [data-symbol=l]').first().tap();
  for (const mark of ['out', 'in']) {
    await page.locator('#board [data-symbol=w]').first().tap();
    await button(page, `w, maybe, marked ${mark}`).waitFor();
  }
  await press(page, 'Pencil');
  await page.keyboard.type('ooo');
  await button(page, /^o, .*marked placed/).waitFor();
  await page.reload();
  await marked('in').first().waitFor();
  const letters = await Promise.all(
    ['out', 'in', 'placed'].map((it) => marked(it).allInnerTexts()),
  );
  assert.equal(letters.join(), 'l,l,w,w,o,o');
  await play(page, 'cow');
  await press(page, 'Play again?');
  await play(page, 'low');
  assert.equal(await marked('out').count(), 0);
});

/** Its replies can be held back, as on a slow network. */
async function phoneOnALine(world) {
  const line = { sent: [], answered: 0, held: null };
  const page = await world.open('', DEVICES.phone);
  await page.clock.install();
  await page.routeWebSocket(/ws$/, (socket) => {
    const server = socket.connectToServer();
    server.onMessage((message) => {
      if (/^{"type":"(done|refused)","id":\d/.test(message)) line.answered++;
      if (line.held) line.held.push(() => socket.send(message));
      else socket.send(message);
    });
    socket.onMessage((message) => {
      const request = JSON.parse(message);
      if (request.id) line.sent.push(request.type);
      server.send(message);
    });
  });
  await page.reload();
  return [page, line];
}

for (const isSlow of [false, true]) {
  story(`a double tap acts once on a ${isSlow ? 'slow' : 'quick'} network`, async (world) => {
    await world.serve('moon');
    const [page, line] = await phoneOnALine(world);
    async function tapTwice(name, request, selector, outcome) {
      await button(page, name).tap({ trial: true });
      const { x, y, width, height } = await button(page, name).boundingBox();
      const tap = () => page.touchscreen.tap(x + width / 2, y + height / 2);
      // The page's clock stands still, so the gap is exact on a busy machine too.
      await page.clock.pauseAt((await page.evaluate(() => Date.now())) + 2000);
      Object.assign(line, { sent: [], answered: 0, held: isSlow ? [] : null });
      await tap();
      while (!line.answered) await pause(5);
      await page.clock.runFor(isSlow ? 1000 : 250);
      await tap();
      line.held?.forEach((send) => send());
      line.held = null;
      await page.clock.resume();
      await sees(page, selector, outcome);
      assert.deepEqual(line.sent, [request], name);
    }
    await tapTwice('Clue', 'clue', '#placed', 'm');
    await tapTwice('Hint', 'hint', '#placed', 'moon');
    await tapTwice('Guess', 'guess', '#said', 'with 2 hints');
    await tapTwice('Play again?', 'again', '#placed', /^$/);
    await tapTwice('Give up', 'giveUp', '#said', 'The word was');
    await choose(page, 'Mastermind', 'Let the computer guess');
    await tapTwice('Answer', 'score', '#said', "So that's");
    await tapTwice('You got it!', 'answer', '#said', 'I got it in 2');
    await tapTwice('Play again?', 'again', '#intro', 'Think of a 4 digit code');
    await press(page, /Your name/);
    await tapTwice('Claim this name', 'claim', '#key-text', 'is yours');
    await press(page, 'Close');
    await press(page, 'Friends');
    await press(page, /Open a room/);
    await page.getByLabel('Match').selectOption('1');
    await sees(page, '#said', 'A match of 1');
    await tapTwice('Start', 'start', '#title', 'Round 1');
    await guess(page, 'noon');
    await tapTwice('End round', 'end', '#results', /./);
  });
}

story('one tap ends no round that has begun, and a hint gives way to typing', async (world) => {
  await world.serve('tale', '--easy');
  const page = await world.open();
  await guess(page, 'bird');
  page.agrees = false;
  for (const name of ['Daily', 'Easy', 'Hint']) await press(page, name);
  await sees(page, '#placed', 'tale');
  await page.keyboard.type('bard\n');
  await sees(page, '#board li', 'bard: ');
  assert.deepEqual([(await rows(page)).length, page.asked.length], [2, 2]);
});

story('pegs, a number pad and a number line', async (world) => {
  await world.serve('cow', '--seed', '1');
  const page = await world.open('', DEVICES.phone);
  await choose(page, 'Mastermind', 'Play', { colors: '6' });
  await play(page, '0145');
  const looks = await page.locator('.key').evaluateAll((keys) => {
    const styles = keys.map((it) => getComputedStyle(it, '::before'));
    return new Set(styles.map((it) => it.clipPath)).size;
  });
  assert.equal(looks, 6);
  await choose(page, 'Warmer and Colder', 'Play', { top: '1000' });
  for (const number of ['0', '1000']) await play(page, number);
  await press(page, 'Easy');
  await sees(page, '#said', /somewhere from (1 to 499|501 to 999)/);
  await page.locator('.stretch').waitFor();
  assert.equal(await page.locator('#number-line .point').count(), 2);
});

story('Hebrew runs from the right, and a translator is kept off words and names', async (world) => {
  await world.serve('שלום');
  const page = await world.open('', DEVICES.phone);
  const leftToRight = (selector) =>
    page.locator(selector).evaluateAll((all) =>
      all
        .sort((a, b) => a.getBoundingClientRect().x - b.getBoundingClientRect().x)
        .map((it) => it.textContent || '_')
        .join(''),
    );
  await press(page, 'Clue');
  await sees(page, '#said bdi', 'ש _ _ _');
  assert.equal(await leftToRight('#placed .tile'), '___ש');
  assert.match(await leftToRight('#keys > :first-child .key'), /גבא$/);
  await play(page, 'שלוש');
  assert.equal(await leftToRight('#board .tile'), 'שולש');

  await press(page, 'Friends');
  await press(page, /Open a room/);
  const code = await page.locator('#invite .code').filter({ hasText: /./ }).textContent();
  const other = await world.telnetIn(code, 'שרה');
  await press(page, 'Start');
  await other.ask('שלום', /right/);
  await guess(page, 'שלום');
  await sees(page, '#results', 'שרה');
  const exposed = await page.evaluate((code) => {
    const [found, texts] = [[], document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT)];
    for (let text; (text = texts.nextNode());)
      if (new RegExp(`[א-ת]|${code}`).test(text.data) && text.parentElement.translate)
        found.push(text.data);
    return found;
  }, code);
  assert.deepEqual(exposed, []);
});

story("a second child's key is kept beside the first's", async (world) => {
  await world.serve('cow');
  const page = await world.open();
  const first = { name: 'Mia', key: 'as-an-earlier-release-stored-it' };
  await page.evaluate((kept) => localStorage.setItem('/login', JSON.stringify(kept)), first);
  await page.reload();
  await press(page, /Your name/);
  await page.locator('#name-form input').fill('Leo');
  await page.getByLabel('Keep my key').check();
  await press(page, 'Claim this name');
  await sees(page, '#key-text', 'is yours');
  const second = { name: 'Leo', key: await page.locator('#key').inputValue() };
  assert.deepEqual(JSON.parse(await page.evaluate(() => localStorage['/login'])), [first, second]);
});

story('the first board needs four files, and no dialog element', async (world) => {
  await world.serve('cow');
  const page = await world.open();
  await page.addInitScript(() => {
    for (const name of ['showModal', 'close', 'open']) delete HTMLDialogElement.prototype[name];
  });
  const paths = new Set();
  page.on('request', (request) => paths.add(new URL(request.url()).pathname));
  await page.reload();
  await choose(page, 'Mastermind', 'Play');
  await page.locator('#games').waitFor({ state: 'hidden' });
  await sees(page, '#intro', 'digit code');
  assert.deepEqual([...paths.add('/icon.svg')].sort(), ['/', '/icon.svg', '/page.css', '/page.js']);
});
