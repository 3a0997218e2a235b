// With no class, a device that knows someone brings them back as themselves.

import assert from 'node:assert/strict';
import { enter, guess, joinAs, press, rows, sees, story } from './harness.js';

const mainButtons = (page) => page.locator('#join .go:visible').allTextContents();

story(
  'whoever opens the link again carries on as themselves, also after leaving',
  async (world) => {
    await world.serve('cow');
    const [host, code] = await world.host();
    const first = await world.pupil(code, 'Zoe');
    await press(host, 'Start');
    await guess(first, 'cow');
    await press(host, 'Give up');
    await sees(first, '#results', 'Zoe wins');
    await press(first, 'Leave room');
    await sees(first, '#menu', 'Friends');
    await first.close();

    const again = await world.openTab(first.context(), `?join=${code}`);
    await sees(again, '#join', 'Carry on as Zoe');
    assert.deepEqual(await mainButtons(again), ['Carry on as Zoe']);
    await press(again, 'Carry on as Zoe');
    await sees(host, '#people li', /Zoe.*3 points/s);
    await sees(host, '#head-count', '2');
  },
);

story('the host answers knocks, and says who a second seat is', async (world) => {
  await world.serve('cow');
  const [teacher, code] = await world.host(/Host a lesson/);
  const zoe = await world.pupil(code, 'Zoe');
  await press(teacher, 'Start');
  await guess(zoe, 'cow');
  await press(zoe, 'Leave room');
  const zed = await world.pupil(code, 'Zed');
  await press(teacher, /^Zed/);
  await press(teacher, 'This is someone who was here before');
  await press(teacher, 'This is Zoe');
  await sees(teacher, '#people li', /Zoe.*3 points/s);
  await sees(zed, '#own-name', 'Zoe');
  await zed.close();
  const zak = await world.pupil(code, 'Zak');
  await press(teacher, /^Zak/);
  await press(teacher, 'This is someone who was here before');
  await press(teacher, 'This is Zoe');
  await sees(teacher, '#head-count', '2');
  await sees(zak, '#results', /Zoe\s*found/);

  await press(teacher, /^Zoe/);
  await press(teacher, 'Remove from the room');
  await sees(zak, '#known', 'Ask to come back as Zoe');
  const wall = await world.openTab(teacher.context(), `?show=${code}`);
  await sees(wall, '#show-invite', code);
  await zak.goto(`${world.url}?join=${code}`);
  await joinAs(zak, 'Zak');
  const [rob, tim] = [await world.open(`?join=${code}`), await world.open(`?join=${code}`)];
  await sees(teacher, '#knockers', 'Zak (may be Zoe)');
  await joinAs(rob, 'Rob');
  await press(teacher, 'Decline Rob');
  await sees(rob, '#join', "can't let you in");
  await joinAs(tim, 'Tim');
  await sees(teacher, '#knockers', 'Tim');
  await press(tim, 'Play on my own');
  await teacher.locator('#knockers li', { hasText: 'Tim' }).waitFor({ state: 'detached' });
  await press(teacher, 'This is Zoe');
  await sees(zak, '#people li', /Zoe.*3 points/s);
});

story("a muted pupil's new name stays off the projector", async (world) => {
  await world.serve('cow');
  const [teacher, code] = await world.host(/Host a lesson/);
  const wall = await world.openTab(teacher.context(), `?show=${code}`);
  const tom = await world.pupil(code, 'Tom');
  await sees(wall, '#show-people', 'Tom');
  await press(teacher, /^Tom/);
  await press(teacher, 'Mute');
  await tom.close();
  const again = await world.openTab(tom.context(), `?join=${code}`);
  await joinAs(again, 'Ann-is-a-loser');
  await sees(teacher, '#people li', /Ann-is-a-loser.*muted, not on the projector/s);
  await press(teacher, 'Start');
  await guess(again, 'cow');
  await teacher.locator('#end:visible, #start:visible').click();
  await sees(wall, '#show-words[aria-live]', /Player \d wins/);
  await sees(wall, '#show-people', /found in 1/);
  await sees(teacher, '#announcer', 'Ann-is-a-loser wins');
  assert.doesNotMatch(await wall.locator('body').innerText(), /loser/);
});

story(
  'in a puzzle a name is fixed, or the turn is handed on, also by a claimed name',
  async (world) => {
    await world.serve('cow');
    const setter = await world.telnet('Ann');
    const [, code, key] = await setter.ask('/puzzle cat dog', /\/answers (\w+) (\S+)\r/);
    const tablet = await world.open(`?join=${code}`);
    await joinAs(tablet, 'Mai');
    await guess(tablet, 'cot');
    await press(tablet, 'Your name: Mai');
    await enter(tablet, 'Your name in this puzzle', 'Mia');
    await press(tablet, 'Your name: Mia');
    await press(tablet, 'Claim this name');
    await sees(tablet, '#new-key', 'Mia is yours');
    await press(tablet, "Someone else's turn");
    await sees(tablet, '#join', 'Carry on as Mia');
    await enter(tablet, 'Your name', 'Mimi');
    await sees(tablet, '#own-name', 'Mimi');
    assert.deepEqual(await rows(tablet), []);
    await guess(tablet, 'cat');
    await tablet.close();
    const later = await world.openTab(tablet.context(), `?join=${code}`);
    await sees(later, '#join-known', /^Carry on as MimiCarry on as Mia$/);

    const teacher = await world.open(`#answers=${code}.${key}`);
    await sees(teacher, '#answers', '0 of 2 players');
    await teacher.getByText('One player under two names?').click();
    await teacher.getByLabel('This player').selectOption('Mimi');
    await teacher.getByLabel('Is really').selectOption('Mia');
    await press(teacher, 'Join their answers');
    await sees(teacher, '#answers', '0 of 1 player');
    await sees(teacher, '#answers-grid', /Mia\s*✓ 1/);
  },
);
