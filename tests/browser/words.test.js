import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { press, sees, story } from './harness.js';

async function openList(world, options) {
  await world.serve('cow');
  const page = await world.open('', options);
  await press(page, 'Games');
  await press(page, 'My own words');
  return page;
}

const pick = (page, buffer) =>
  page.getByLabel('Or pick a file').setInputFiles({ name: 'list', mimeType: 'text/plain', buffer });
const has = (page, word) => page.getByLabel(`Use ${word}`, { exact: true }).waitFor();
const words = (page) =>
  page.getByLabel('Word', { exact: true }).evaluateAll((all) => all.map((it) => it.value));

story('a spreadsheet is put right in the preview, and its notes are clues', async (world) => {
  const page = await openList(world);
  await pick(page, readFileSync(new URL('../fixtures/words.xlsx', import.meta.url)));
  await sees(page, '#words-rows', 'Skipped: a heading');
  for (const word of ['boat', 'forêt', 'gloomy']) await page.getByLabel(`Use ${word}`).uncheck();
  await page.getByLabel('Word', { exact: true }).last().fill('glum');
  await press(page, 'Add a word');
  await page.keyboard.type('4x4');
  await page.getByLabel('Show each note').check();
  await sees(page, '#intro', '3 letter word');
  await press(page, 'Use these words');
  await sees(page, '#intro', /4 letter word.\s+Clue: dark & sad/);
  await press(page, 'Games');
  await press(page, 'My own words');
  await has(page, 'glum');
  assert.deepEqual(await words(page), ['glum']);
  assert.ok(await page.getByLabel('Show each note').isChecked());
});

story('she can choose the column and the encoding, and her language is a hint', async (world) => {
  const page = await openList(world, { locale: 'ru-RU' });
  await page.getByLabel('Type or paste').fill('French,English\nlune,moon\nlait,milk');
  await has(page, 'moon');
  await page.getByLabel('Column with the words').selectOption('French');
  await sees(page, '#words-report', 'I kept 2 words');
  assert.deepEqual((await words(page)).slice(1), ['lait', 'lune']);
  await pick(page, Buffer.from('eaeef22c20e4eeec2c20ebe5f1', 'hex'));
  await has(page, 'кот');
  await page.getByLabel('Wrong letters').selectOption('Greek');
  await has(page, 'κξς');
  await pick(page, Buffer.from('%PDF-1.7'));
  await sees(page, '.problem', 'copy its words and paste them');
});
