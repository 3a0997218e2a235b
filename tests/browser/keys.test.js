// No key is thrown away, and none is left behind.

import assert from 'node:assert/strict';
import { enter, guess, joinAs, press, rows, sees, story } from './harness.js';

const stored = (page) =>
  page.evaluate(() => JSON.stringify({ ...localStorage, ...sessionStorage }));

async function claim(world, name) {
  const owner = await world.telnet();
  return (await owner.ask(`/claim ${name}`, /\/login \S+ (\S+)/))[1];
}

async function logIn(page, name, key, isKept) {
  await page.locator('#open-account').click();
  await page.locator('#account details:has(#login-form)').evaluate((it) => (it.open = true));
  await page.getByLabel('Keep my key').setChecked(isKept);
  await page.locator('#login-form [name=name]').fill(name);
  await page.locator('#login-form [name=key]').fill(key);
  await press(page, 'Log in');
  await sees(page, '#said', 'Welcome back');
}

async function logOut(page) {
  await page.locator('#open-account').click();
  await press(page, 'Log out');
  await sees(page, '#said', 'logged out');
}

async function setHomework(page, words) {
  await press(page, 'Friends');
  await press(page, /Set homework/);
  await page.getByLabel('Type or paste').fill(words);
  await sees(page, '#words-report', 'will be used');
  await press(page, 'Set this homework');
  await sees(page, '#handout', 'This browser keeps it');
  return page.getByLabel('private link to the answers').inputValue();
}

/** The tab, after it was closed for so long and then opened again with its storage. */
async function reopened(world, page, seconds) {
  const storage = await page.evaluate(() => ({ ...sessionStorage }));
  const context = page.context();
  await page.close();
  await context.route('**/blank', (route) =>
    route.fulfill({ contentType: 'text/html', body: '<link rel=icon href=data:,>' }),
  );
  const again = await world.openTab(context, 'blank');
  await again.evaluate((it) => Object.assign(sessionStorage, it), storage);
  await again.clock.setSystemTime(Date.now() + 1000 * seconds);
  await again.goto(world.url);
  return again;
}

story('a key leaves the device at Log out, however its name was typed', async (world) => {
  await world.serve('cow');
  const page = await world.open();
  for (const name of ['Tom Lee', 'Priya ', 'O’Neil']) {
    const key = await claim(world, name);
    await logIn(page, name, key, true);
    assert.match(await stored(page), new RegExp(key));
    await page.locator('#open-account').click();
    await press(page, 'Get a new key');
    await sees(page, '#key-text', 'no longer works');
    const newer = await page.locator('#key').inputValue();
    assert.doesNotMatch(await stored(page), new RegExp(key));
    assert.match(await stored(page), new RegExp(newer));
    await press(page, 'Close');
    await logOut(page);
    assert.doesNotMatch(await stored(page), /login/);
  }
});

story('the keys that an earlier release kept as they were typed are put right', async (world) => {
  await world.serve('cow');
  const key = await claim(world, 'Tom Lee');
  const page = await world.open();
  const old = [
    { name: 'Tom-Lee', key: 'replaced' },
    { name: 'Tom Lee ', key },
  ];
  await page.evaluate((it) => localStorage.setItem('/login', JSON.stringify(it)), old);
  await page.reload();
  await press(page, 'I am Tom-Lee');
  await sees(page, '#said', 'Welcome back');
  await logOut(page);
  assert.doesNotMatch(await stored(page), /login/);
});

story('a reopened tab asks for a key that was not kept, and the round goes on', async (world) => {
  await world.serve('cow');
  const key = await claim(world, 'Mia');
  let page = await world.open();
  await logIn(page, 'Mia', key, false);
  await guess(page, 'owl');
  page = await reopened(world, page, 5);
  await sees(page, '#own-name', 'Mia');
  page = await reopened(world, page, 70);
  await sees(page, '#said', 'This tab was closed, so you are a guest.');
  assert.deepEqual(await rows(page), []);

  await logIn(page, 'Mia', key, true);
  await sees(page, '#board', 'owl: 2 Cows');
  await page.close();
  page = await world.openTab(page.context());
  await press(page, 'I am Mia');
  await sees(page, '#said', "the round that you hadn't finished");
  await guess(page, 'cow', 'You got it in 2 guesses');
  assert.match(
    `${world.operate(['--export-csv'], 'cowsbulls-telnetd')}`,
    /ranked\nMia,.*,2,0,1,1\n$/,
  );
});

story(
  "a teacher's private links outlast a second tab, a reload and a new puzzle",
  async (world) => {
    await world.serve('cow');
    const first = await world.open();
    const link = await setHomework(first, 'cat');
    const [, code, key] = link.match(/=(\w+)\.(.*)/);
    await first.reload();
    await sees(first, '#handout', code);
    assert.equal(await first.getByLabel('private link to the answers').inputValue(), link);

    await first.goto(`${link}x`);
    await sees(first, '#answers', "don't match");
    await press(first, 'Link and slips');
    await sees(first, '#handout', code);
    assert.match(await stored(first), new RegExp(`${key}\\b`));

    const page = await world.openTab(first.context(), `?join=${code}`);
    await joinAs(page, 'Ann');
    await press(page, 'Give up');
    await press(page, /Leave/);
    await press(page, 'Friends');
    await press(page, new RegExp(`Answers to ${code}`));
    await sees(page, '#answers', '1 of 1 player finished');
    await page.reload();
    await press(page, 'New puzzle of the missed words');
    await sees(page, '#handout', 'Safari erases it');
    await press(page, 'Close');
    await press(page, 'Friends');
    assert.equal(await page.locator('#own-puzzles button').count(), 2);

    await press(page, 'Forget my puzzles and classes on this device');
    assert.doesNotMatch(await stored(page), new RegExp(key));
    await page.goto(link);
    await sees(page, '#answers', 'This browser keeps the private link');
    await press(page, 'Close');
    await logIn(page, 'Ms-Lee', await claim(world, 'Ms Lee'), false);
    await logOut(page);
    assert.doesNotMatch(await stored(page), new RegExp(key));
  },
);

story("a host's ticket is never replaced, and is offered first", async (world) => {
  await world.serve('cow');
  let page = await world.open();
  const hostAs = async (name) => {
    await page.locator('#open-account').click();
    await enter(page, 'Your name', name);
    await press(page, 'Friends');
    await press(page, /Host a lesson/);
    await sees(page, '#play-too', 'Play too');
    return page.locator('#invite .code').textContent();
  };
  const comeBack = async (path) => {
    await page.close();
    page = await world.openTab(page.context(), path);
  };
  const first = await hostAs('Ms Lee');
  await comeBack();
  const second = await hostAs('Ms Lee');

  await comeBack(`?join=${first}`);
  await joinAs(page, 'Ann');
  await sees(page, '#people', 'Ann');
  await sees(page, '#known', `Back to room ${first} as Ms-Lee`);
  await comeBack();
  await sees(page, '#known', 'Ann');
  assert.deepEqual(await page.locator('#known button').allTextContents(), [
    `Back to room ${second} as Ms-Lee`,
    `Back to room ${first} as Ms-Lee`,
    `Back to room ${first} as Ann`,
  ]);
  await press(page, `Back to room ${first} as Ann`);
  await sees(page, '#people', 'Ann');
  await press(page, `Back to room ${first} as Ms-Lee`);
  await sees(page, '#host', 'You are the host');

  await comeBack(`?join=${second}`);
  await joinAs(page, 'Ms Lee');
  await sees(page, '#host', 'You are the host');
});
