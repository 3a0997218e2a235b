// The board says what is true, and what is typed reaches it.

import assert from 'node:assert/strict';
import { once } from 'node:events';
import { DEVICES } from './devices.js';
import { guess, joinAs, press, rows, sees, story } from './harness.js';
import { unreliableNetwork } from './network.js';

const tiles = async (page) =>
  (await page.locator('#placed .tile').allTextContents()).map((it) => it || '_').join('');
const marked = (page) => page.locator('#board [data-pencil=out]').allInnerTexts();
const isOpen = (page, id) => page.locator(`#${id}`).evaluate((it) => it.open);

/** As a phone does to a tab that is out of sight. It resolves to the way to wake it. */
async function putToSleep(page) {
  const tools = await page.context().newCDPSession(page);
  await tools.send('Debugger.enable');
  const paused = new Promise((resolve) => tools.once('Debugger.paused', resolve));
  page.evaluate('debugger').catch(() => {});
  await paused;
  return () => tools.send('Debugger.resume');
}

story('pencil marks stay with their round, also in another tab', async (world) => {
  await world.serve('cow');
  const first = await world.open();
  await press(first, 'Daily');
  await sees(first, '#title', 'Daily');
  await guess(first, 'owl');
  const look = (letter) =>
    first.locator(`.key[data-symbol=${letter}]`).evaluate((it) => {
      const [{ background, border }, { content }] = [
        getComputedStyle(it),
        getComputedStyle(it, '::after'),
      ];
      return [background, border, content].join();
    });
  const looks = new Set();
  await first.getByRole('button', { name: 'w, maybe' }).waitFor();
  for (const mark of ['out', 'in', 'placed', '', 'out']) {
    await first.locator('#board [data-symbol=w]').click();
    await first.locator(`.key[data-symbol=w][data-pencil="${mark}"]`).waitFor();
    looks.add(await look('w'));
  }
  assert.equal(looks.size, 4);

  const second = await world.openTab(first.context());
  await sees(second, '#board', 'owl');
  assert.deepEqual(await marked(second), ['w']);
  for (const name of ['Games', 'Play']) await press(second, name);
  await second.locator('#games').waitFor({ state: 'hidden' });
  await guess(second, 'low');
  assert.deepEqual(await marked(second), []);
  await second.locator('#board [data-symbol=l]').click();
  await press(first, 'Keep playing here');
  await sees(first, '#board', 'low');
  assert.deepEqual(await marked(first), ['l']);
  await press(first, 'Daily');
  await sees(first, '#board', 'owl');
  assert.deepEqual(await marked(first), ['w']);
});

story("a sleeping tab's round is offered by name, and a closed tab's is not", async (world) => {
  await world.serve('cow');
  const first = await world.open();
  await guess(first, 'owl');
  const name = await first.locator('#own-name').textContent();
  const wake = await putToSleep(first);

  const nextChild = await world.openTab(first.context());
  await press(nextChild, 'Someone else');
  assert.deepEqual(await rows(nextChild), []);
  assert.notEqual(await nextChild.locator('#own-name').textContent(), name);
  await nextChild.close({ runBeforeUnload: true });

  const second = await world.openTab(first.context());
  await press(second, `Carry on as ${name}`);
  await sees(second, '#board', 'owl: 2 Cows');
  await wake();
  await sees(first, '#banner', 'moved to another window');
  await first.close();
  await second.goto('about:blank');
  const later = await world.openTab(first.context());
  await sees(later, '#intro', '3 letter word');
  assert.equal(await later.locator('#known').isVisible(), false);
});

story('with known letters, the blanks alone and the whole word are both taken', async (world) => {
  await world.serve('moon');
  const page = await world.open('', DEVICES.phone);
  await press(page, 'Clue');
  await sees(page, '#placed', 'm');
  await page.keyboard.type('as');
  assert.equal(await tiles(page), 'mas_');
  await page.getByLabel('Your guess').fill('mas');
  await page.keyboard.press('Enter');
  await sees(page, '#said', "didn't count");
  assert.equal(await tiles(page), 'mas_');
  for (const [typed, word] of [
    ['k', 'mask'],
    ['mend', 'mend'],
    ['tail', 'tail'],
    ['oon', 'moon'],
  ]) {
    await page.keyboard.type(`${typed}\n`);
    await sees(page, '#board li', `${word}: `);
  }
});

story('a blank takes the same letter as the known one before it', async (world) => {
  await world.serve('look', '--easy');
  const page = await world.open();
  await guess(page, 'sofa');
  await page.keyboard.type('lok');
  assert.equal(await tiles(page), 'look');
  await page.keyboard.press('Enter');
  await sees(page, '#board', "look: That's right!");
  await press(page, 'Scores');
  await page.keyboard.press('Escape');
  await page.locator('#again:focus').waitFor();
});

story(
  'typing goes to the guess after a dialog or a fold, and Back closes a dialog',
  async (world) => {
    await world.serve('cow');
    const page = await world.open('', { viewport: { width: 400, height: 400 } });
    const hasFocus = () => page.locator('#guess-form input:focus').waitFor();
    await press(page, 'Scores');
    await page.keyboard.press('Escape');
    await page.keyboard.type('owl\n');
    await sees(page, '#board', 'owl: ');
    await page.getByText('How to play').click();
    await page.keyboard.type('bat\n');
    await sees(page, '#board', 'bat: ');
    await page.getByText('How to play').click();
    await hasFocus();

    await press(page, 'Friends');
    await page.locator('#new-class summary').click();
    await page.locator('#class-form').scrollIntoViewIfNeeded();
    const { y } = await page.locator('#friends .close').boundingBox();
    assert.ok(y > 0 && (await page.locator('#friends').evaluate((it) => it.scrollTop)) > 100);
    await page.goBack();
    await hasFocus();
    assert.equal(await isOpen(page, 'friends'), false);
    for (const name of ['Scores', 'Close']) await press(page, name);
    await Promise.all([page.waitForURL('about:blank'), page.evaluate(() => history.back())]);
  },
);

story('Mastermind begins with pegs and its rules, and its review has pegs', async (world) => {
  await world.serve('cow');
  const page = await world.open();
  await guess(page, 'cow');
  assert.equal(await isOpen(page, 'rules'), false);
  await press(page, 'Games');
  await page.getByRole('radio', { name: 'Mastermind' }).check();
  await press(page, 'Play');
  await sees(page, '#intro', '0 to 5');
  assert.equal(await isOpen(page, 'rules'), true);
  await guess(page, '0011');
  if (await page.locator('#give-up').isVisible()) await press(page, 'Give up');
  await press(page, 'Review');
  const peg = page.locator('#review-steps .tile').first();
  assert.match(await peg.evaluate((it) => getComputedStyle(it, '::before').clipPath), /circle/);
  for (const name of ['Close', 'Play again?']) await press(page, name);
  await page.locator('#placed').waitFor();
  assert.equal(await isOpen(page, 'rules'), false);
});

story('the finished daily word is seen and reviewed again, and ends no round', async (world) => {
  await world.serve('cow');
  const page = await world.open();
  await press(page, 'Daily');
  await sees(page, '#title', 'Daily');
  for (const word of ['owl', 'cow']) await guess(page, word);
  await press(page, 'Play again?');
  await guess(page, 'bat');
  await press(page, 'Daily');
  await sees(page, '#daily-over', /owl: 2 Cows.*The word was "cow"/s);
  assert.match(await page.locator('#daily-share:visible').inputValue(), /found in 2/);
  await press(page, 'Review');
  await sees(page, '#review-steps', 'owl');
  await press(page, 'Close');
  await guess(page, 'cow', 'You got it in 2 guesses');
  assert.deepEqual([page.asked, await page.locator('#daily').isVisible()], [[], false]);
});

story("a puzzle's place stays in view, and a leaderboard says how it ranks", async (world) => {
  await world.serve('cow');
  const ann = await world.telnet();
  await ann.ask('/claim Ann\r\ncow', /right/);
  const bob = await world.telnet();
  await bob.ask(`/claim Bob\r\n${'owl\r\ncow\r\n\r\n'.repeat(5)}/top`, /Bob.*won 5 of 5/);
  const [, code] = await ann.ask('/puzzle cat dog', /\/join (\w+)/);
  const page = await world.open(`?join=${code}`);
  await joinAs(page, 'Mia');
  await guess(page, 'cot');
  await sees(page, '#title', 'Word 1 of 2');
  await press(page, 'Scores');
  await sees(page, '#leaderboards', /Bob2.00.*Ann1.00.*five wins or more come first/s);
});

story('after a restart a review works alone, and is not offered in a room', async (world) => {
  await world.serve('cow');
  const network = await unreliableNetwork(world);
  const [[host], alone] = [await world.host(), await world.open()];
  await press(host, 'Start');
  for (const page of [host, alone]) {
    for (const word of ['owl', 'cow']) await guess(page, word);
    await page.locator('#open-review').waitFor();
  }
  network.isDown = true;
  world.server.kill();
  await once(world.server, 'exit');
  await sees(host, '#banner', 'Trying to reconnect');
  await world.serve('cow');
  network.isDown = false;
  await host.locator('#banner').waitFor({ state: 'hidden' });
  await sees(host, '#results', 'wins');
  assert.equal(await host.locator('#open-review').isVisible(), false);
  await press(alone, 'Review');
  await sees(alone, '#review-steps', 'owl');
});
