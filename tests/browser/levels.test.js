// The hard level, stars, an easy daily word, and a parent's help.

import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { guess, joinAs, press, sees, story } from './harness.js';

story('only a whole dictionary has a hard level, alone and for a host', async (world) => {
  await world.serve(readFileSync('/usr/share/dict/american-english', 'utf8'));
  const page = await world.open();
  await press(page, 'Games');
  await page.locator('#games [name=level]').selectOption('Hard');
  await press(page, 'Play');
  await sees(page, '#title', 'Hard');
  await press(page, 'Friends');
  await press(page, /Open a room/);
  await page.locator('#host [name=level]').selectOption('Normal');
  await sees(page, '#title', /^Room \w+ · Cows and Bulls$/);
  await page.locator('#host [name=level]').selectOption('Hard');
  await sees(page, '#about', 'This is the hard level');
});

story('an easy daily word earns stars and a place on the board of the week', async (world) => {
  await world.serve('cow');
  const page = await world.open();
  await press(page, 'Games');
  assert.deepEqual(await page.locator('#games [name=level] option').allTextContents(), [
    'Normal',
    'Easy',
  ]);
  await press(page, 'Close');
  await press(page, /Your name/);
  await page.locator('#name-form input').fill('Mia');
  await press(page, 'Claim this name');
  await sees(page, '#key-text', 'is yours');
  await press(page, 'Close');
  await press(page, 'Daily');
  await sees(page, '#title', 'Daily word');
  await guess(page, 'cot');
  await press(page, 'Easy');
  await sees(page, '#board', 'c: Bull');
  await guess(page, 'cow');
  await sees(page, '#daily-next', 'streak is 1 day');
  await press(page, 'Scores');
  await sees(page, '.stars', /★ 3.*7 more for the bronze cowbell/);
  await sees(page, '#leaderboards', /last seven days.*1Mia3.*tomorrow's word/);
});

story('a parent makes a board easy and gives a clue', async (world) => {
  await world.serve('cow');
  const parent = await world.open();
  await press(parent, 'Friends');
  await press(parent, /Open a room/);
  await parent.getByLabel('Take turns').check();
  const child = await world.open(await parent.locator('#link').inputValue());
  await joinAs(child, 'Ella');
  await sees(parent, '#people', 'Ella');
  await press(parent, 'Start');
  await parent.getByLabel('Your secret').fill('cow');
  await press(parent, 'Ready');
  await guess(child, 'owl');
  await press(parent, /Ella/);
  await press(parent, 'Make their board easy');
  await sees(child, '#board', 'o: Cow');
  await press(parent, /Ella/);
  await press(parent, 'Give them a clue');
  await sees(child, '#said', 'gives you a clue');
  await child.reload();
  await sees(child, '#board', 'o: Cow');
  await guess(child, 'cow');
  await sees(parent, '#results', 'found in 2 (easy, 1 clue)');
});
