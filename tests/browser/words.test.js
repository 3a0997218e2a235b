import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { DEVICES } from './devices.js';
import { enter, press, sees, story } from './harness.js';

async function openList(world, options) {
  await world.serve('cow');
  const page = await world.open('', options);
  await press(page, 'Games');
  await press(page, 'My own words');
  return page;
}

const pick = (page, buffer, name = 'list') =>
  page.getByLabel('Or pick a file').setInputFiles({ name, mimeType: 'text/plain', buffer });
const has = (page, word) => page.getByLabel(`Use ${word}`, { exact: true }).waitFor();
const type = (page, text) => page.getByLabel('Type or paste').fill(text);
const row = (page, word) =>
  page.locator('#words-rows tr', { has: page.getByLabel(`Use ${word}`, { exact: true }) });
const counts = (page, text) => sees(page, '#words-report', text);

/** The ticked rows, each with any note. */
const ticked = (page) =>
  page.locator('#words-rows tr:has(:checked)').evaluateAll((rows) =>
    rows.map((it) =>
      [...it.querySelectorAll('input:not([type])')]
        .map((field) => field.value)
        .filter(Boolean)
        .join('='),
    ),
  );

async function reopen(page) {
  await press(page, 'Games');
  await press(page, 'My own words');
}

story('a spreadsheet is put right in the preview, and its notes are clues', async (world) => {
  const page = await openList(world);
  await pick(page, readFileSync(new URL('../fixtures/words.xlsx', import.meta.url)));
  await sees(page, '.is-heading', 'Meaning');
  await counts(page, '3 words will be used');
  for (const word of ['boat', 'la forêt']) await page.getByLabel(`Use ${word}`).uncheck();
  await counts(page, '1 word will be used');
  await row(page, 'gloomy').getByLabel('Word', { exact: true }).fill('glum');
  await page.getByLabel('Show each note').check();
  await press(page, 'Add a word');
  // Before the pause after which it is checked.
  await page.evaluate(() => {
    document.execCommand('insertText', false, '4x4');
    document.querySelector('#use-words').click();
  });
  await sees(page, '#words-rows', 'Skipped: not only letters');
  await sees(page, '#intro', '3 letter word');
  await press(page, 'Use these words');
  await sees(page, '#intro', /4 letter word.\s+Clue: dark & sad/);
  await reopen(page);
  await has(page, 'glum');
  assert.ok(await page.getByLabel('Show each note').isChecked());
  await type(page, 'ant');
  await counts(page, '2 words will be used');
  assert.deepEqual(await ticked(page), ['glum=dark & sad', 'ant']);
});

story('she chooses the columns and the heading, and loses no correction', async (world) => {
  const page = await openList(world);
  await type(page, 'moon\tlune\tIt shines.\nmilk\tla1t\tWe drink it.\nshower\tdouche\tIt is wet.');
  await has(page, 'moon');
  await page.getByLabel('Column 2').selectOption('Words');
  await page.getByLabel('Column 3').selectOption('Not used');
  await page.getByLabel('Column 1').selectOption('Note');
  await sees(page, '#words-rows', 'Skipped: unsuitable');
  await row(page, 'la1t').getByLabel('Word', { exact: true }).fill('le lait');
  await page.getByLabel('Language of the words').selectOption('French');
  await counts(page, '3 words will be used');
  const corrected = ['lune=moon', 'le lait=milk', 'douche=shower'];
  assert.deepEqual(await ticked(page), corrected);

  await page.getByLabel('Column 2').selectOption('Not used');
  await page.getByLabel('Column 1').selectOption('Words');
  await has(page, 'milk');
  await page.getByLabel('Column 2').selectOption('Words');
  await page.getByLabel('Column 1').selectOption('Note');
  await page.getByLabel('The first row is a heading').check();
  await counts(page, '2 words will be used');
  await page.getByLabel('The first row is a heading').uncheck();
  await counts(page, '3 words will be used');
  await page.keyboard.press('Escape');
  await reopen(page);
  await page.getByLabel('Type or paste').press('Control+End');
  await page.keyboard.insertText('\nsun\tsoleil\tIt is hot.');
  await counts(page, '4 words will be used');
  await page.reload();
  await reopen(page);
  await counts(page, '4 words will be used');
  assert.deepEqual(await ticked(page), [...corrected, 'soleil=sun']);
});

story('what is typed while the server is out of reach is read when it is back', async (world) => {
  const page = await openList(world);
  await page.context().setOffline(true);
  await sees(page, '#words .problem', 'Reconnecting');
  await type(page, 'zebra\nstripes\nant\nsmall');
  await page.context().setOffline(false);
  await page.getByLabel('Every second line is a note').check();
  await counts(page, '2 words will be used');
  assert.deepEqual(await ticked(page), ['zebra=stripes', 'ant=small']);
});

story('a file is read again, in another encoding, with her language as a hint', async (world) => {
  const page = await openList(world, { locale: 'ru-RU' });
  await pick(page, Buffer.from('hen\npig'));
  await has(page, 'pig');
  assert.equal(await page.getByLabel('Or pick a file').inputValue(), '');
  await page.getByLabel('Use hen').uncheck();
  await pick(page, Buffer.from('eaeef22c20e4eeec2c20ebe5f1', 'hex'), 'other');
  await has(page, 'кот');
  assert.deepEqual(await ticked(page), ['pig', 'кот', 'дом', 'лес']);
  await page.getByLabel('Wrong letters').selectOption('Greek');
  await has(page, 'κξς');
  await pick(page, Buffer.from('%PDF-1.7'));
  await sees(page, '.problem', 'copy its words and paste them');
});

story('the board shows an article and marks, and the keys have every letter', async (world) => {
  const page = await openList(world, DEVICES.phone);
  await type(page, "l'œuf, Saint-Malo");
  await counts(page, '2 words will be used');
  await press(page, 'Use these words');
  await sees(page, '#placed', "l'");
  for (const key of [/^Accents/, 'œ', 'u', 'f', 'Guess']) await press(page, key);
  await sees(page, '#board .right .tiles', "l'œuf");
  await page.locator('#again').click();
  await sees(page, '#intro', '9 letter word');
  await page.getByLabel('Your guess').fill('saint-m');
  await sees(page, '#placed', /^saint-m$/);
  await enter(page, 'Your guess', 'saintmalo');
  await sees(page, '#board .right .tiles', /^Saint-Malo$/);
});

story("the keys can type a thinker's word", async (world) => {
  await world.serve('cow');
  const ann = await world.telnet('Ann');
  const [, code] = await ann.ask('/host', /\/join (\w+)/);
  const mia = await world.pupil(code, 'Mia', DEVICES.phone);
  await ann.ask('/start', /Your secret/);
  await ann.ask('café', /dictionary/);
  await ann.ask('y', /safe with me/);
  for (const key of ['c', 'a', 'f', /^Accents/, 'é', 'Guess']) await press(mia, key);
  await sees(mia, '#results', 'Mia');
});
