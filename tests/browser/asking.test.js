// No slip of a thumb costs anything, and nothing asks without a reason.

import assert from 'node:assert/strict';
import { DEVICES } from './devices.js';
import { enter, guess, joinAs, press, rows, sees, story } from './harness.js';
import { unreliableNetwork } from './network.js';

/** It says no, and so nothing may happen. */
async function asks(page, question, slip) {
  Object.assign(page, { asked: [], agrees: false });
  await Promise.all([page.waitForEvent('dialog'), slip()]);
  assert.match(page.asked.join('|'), question);
  assert.equal(page.asked.length, 1);
  Object.assign(page, { asked: [], agrees: true });
}

story('alone, what would end a round asks, unless nothing would be lost', async (world) => {
  await world.serve('cow');
  const page = await world.open();
  for (const name of ['Give up', 'Play again?', 'Games', 'Play']) await press(page, name);
  await page.locator('#games').waitFor({ state: 'hidden' });
  await guess(page, 'owl');
  assert.deepEqual(page.asked, []);

  await asks(page, /Give up this round/, () => press(page, 'Give up'));
  await press(page, 'Games');
  await page.locator('#games [name=level]').selectOption('easy');
  for (const name of ['Play', 'Let the computer guess'])
    await asks(page, /counts as lost/, () => press(page, name));
  await press(page, 'Close');
  await press(page, 'Friends');
  await asks(page, /counts as lost/, () => press(page, /Open a room/));
  const [, code] = await (await world.telnet()).ask('/host race', /\/join (\w+)/);
  await enter(page, 'Code or slip', `Room ${code}`);
  await asks(page, /counts as lost/, () => press(page, 'Join'));
  await press(page, 'Play on my own');
  await guess(page, 'cow', 'You got it in 2 guesses');
  assert.doesNotMatch(await page.locator('#title').textContent(), /Easy/);

  await press(page, 'Daily');
  await sees(page, '#title', 'Daily');
  await asks(page, /today's word/, () => press(page, 'Give up'));
  await guess(page, 'owl');
  for (const name of ['Games', 'Play']) await press(page, name);
  await sees(page, '#title', /^Cows and Bulls/);
  await press(page, 'Daily');
  await sees(page, '#title', 'Daily');
  await guess(page, 'cow', 'You got it in 2 guesses');
  assert.deepEqual(page.asked, []);
});

story('in a room, what would cost a round, points or the room asks', async (world) => {
  await world.serve('cow');
  const [host, code] = await world.host();
  const mia = await world.pupil(code, 'Mia');
  await asks(host, /becomes a lesson/, () => press(host, 'Only watch'));
  await asks(mia, /Leave the room/, () => press(mia, 'Leave room'));
  await host.getByLabel('Match').selectOption('3');
  for (const name of ['Start', 'End round', 'Start']) await press(host, name);
  await guess(mia, 'owl');
  await sees(host, '#people', /Mia.*1 guess/s);
  assert.deepEqual(host.asked, []);
  await asks(host, /still guessing/, () => press(host, 'End round'));
  await asks(mia, /Give up/, () => press(mia, 'Give up'));
  await asks(mia, /middle of this round/, () => press(mia, 'Leave room'));
  for (const page of [mia, host]) await guess(page, 'cow');
  await asks(host, /Stop this match/, () => host.getByLabel('Match').selectOption(''));
  assert.equal(await host.getByLabel('Match').inputValue(), '3');
  await press(host, 'Start');
  await sees(mia, '#title', 'Round 2 of 3');
  assert.equal(await host.locator('#lesson-note').isVisible(), false);
});

story('a first guess that is on its way counts as a round that has begun', async (world) => {
  await world.serve('cow');
  const network = await unreliableNetwork(world);
  const page = await world.open();
  await sees(page, '#intro', '3 letter');
  network.losesRequests = true;
  await enter(page, 'Your guess', 'owl');
  await asks(page, /Give up/, () => press(page, 'Give up'));
});

story('a key that is shown outlasts the privacy note and its dialog', async (world) => {
  await world.serve('cow');
  const page = await world.open();
  await press(page, /Your name/);
  await press(page, 'Claim this name');
  await sees(page, '#key-text', 'is yours');
  const key = await page.locator('#key').inputValue();
  await page.getByText('What is kept about me?').click();
  await sees(page, '#privacy', 'made-up');
  await asks(page, /new key/, () => press(page, 'Get a new key'));
  await asks(page, /needs their key/, () => press(page, 'Log out'));
  assert.equal(await page.locator('#key:visible').inputValue(), key);
  await press(page, 'Close');
  await press(page, /Your name/);
  await press(page, 'Show my new key again');
  assert.equal(await page.locator('#key:visible').inputValue(), key);
  await press(page, 'Log out');
  await sees(page, '#said', 'logged out');
  await press(page, /Your name/);
  await press(page, 'Claim this name');
  await page.waitForFunction(
    (old) => ![old, ''].includes(document.querySelector('#key').value),
    key,
  );
});

for (const size of ['narrow', 'phone', 'sideways'])
  story(`nothing harmful appears where the last button was: ${size}`, async (world) => {
    await world.serve('cow');
    const [, code] = await (await world.telnet('Ann')).ask('/puzzle cat dog', /\/join (\w+)/);
    const page = await world.open(`?join=${code}`, DEVICES[size]);
    await joinAs(page, 'Mia');
    const box = async (id) => {
      await page.locator(`#${id}:not(.shielded)`).waitFor();
      return page.locator(`#${id}`).boundingBox();
    };
    const gap = (a, b) =>
      Math.max(
        a.x - b.x - b.width,
        b.x - a.x - a.width,
        a.y - b.y - b.height,
        b.y - a.y - a.height,
      );
    const guessKey = await box('guess');
    await guess(page, 'cat');
    const next = await box('again');
    assert.ok(gap(guessKey, next) > 0, 'Next word is where Guess was');
    await press(page, 'Word 2 of 2');
    for (const id of ['hint', 'clue']) assert.ok(gap(next, await box(id)) > 0, id);
    for (const other of [next, await box('keys')]) assert.ok(gap(other, await box('give-up')) > 40);
    await asks(page, /counts as missed/, () => press(page, 'Give up'));
    assert.deepEqual(await rows(page), []);
  });
