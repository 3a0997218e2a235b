// A wrong code or link can be put right.

import assert from 'node:assert/strict';
import { enter, press, sees, story } from './harness.js';
import { makeClass } from './term.js';

story('a wrong code is told at once, and is corrected where it stands', async (world) => {
  await world.serve('cow', '--no-records');
  const [, code] = await (await world.telnet('Ann')).ask('/host race', /\/join (\w+)/);
  const mia = await world.open(`?join=${code.slice(0, 5)}`);
  await sees(mia, '#join', "There's no room or puzzle with that code.");
  await mia.locator('#join-form input').fill('Mia');
  await enter(mia, 'Code or link', world.url);
  await sees(mia, '#join', 'There is no code in that.');
  await mia.getByLabel('Code or link').fill(`Come and play (${world.url}?join=${code}). Now!`);
  await press(mia, 'Join');
  await sees(mia, '#people', /Mia/);

  const right = await world.open(`?join=${code}`);
  await sees(right, '#join', code);
  await right.locator('#join-form input:focus').waitFor();
  assert.equal(await right.locator('#join .problem').textContent(), '');

  const leo = await world.open();
  await press(leo, 'Friends');
  await enter(leo, 'Code or slip', `${world.url}?join=${code}`);
  await press(leo, 'Join');
  await sees(leo, '#rivals', 'Mia');
  assert.equal(leo.url(), world.url);
});

story('a private link works with a mark after it, and says if it is cut short', async (world) => {
  await world.serve('cow');
  const { teacher, slips } = await makeClass(world, ['Mia']);
  await press(teacher, 'Close');
  await press(teacher, 'Link and settings');
  const classLink = await teacher.locator('#class-link').inputValue();
  const [, code, key] = await (await world.telnet()).ask('/puzzle cat', /\/answers (\w+) (\S+)\r/);
  for (const [link, selector, text] of [
    [`#answers=${code}.${key}`, '#answers-text', code],
    [classLink, '#class-grid', 'Mia'],
    [`#slip=${slips.Mia}`, '#said', 'Mia'],
  ]) {
    for (const mark of ['.', ').', '>']) await sees(await world.open(link + mark), selector, text);
    for (const short of [link.slice(0, -1), link.slice(0, link.indexOf('#') + 4)]) {
      const page = await world.open(short);
      await sees(page, '#said', 'That link was cut short.');
      assert.equal(page.url(), world.url);
    }
  }
  const pasted = await world.open('?join=K7MQ2');
  await enter(pasted, 'Code or link', `${classLink}.`);
  await sees(pasted, '#class-grid', 'Mia');
});
