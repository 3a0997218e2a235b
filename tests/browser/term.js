// The first steps of a teacher with a class.

import { enter, press, sees } from './harness.js';

/** Her page is left at the new slips, which are answered by name. */
export async function makeClass(world, names, device = {}, look = () => {}) {
  const teacher = await world.open('', device);
  await press(teacher, 'Friends');
  await teacher.getByText('Keep a class for a term').click();
  await enter(teacher, 'Title of the class', 'Year 4');
  await sees(teacher, '#class-settings', 'Keep a copy');
  await look('class-link', teacher);
  const link = new URL(await teacher.getByLabel('Your private link to the class').inputValue());
  await press(teacher, 'Close');
  await look('class-empty', teacher);
  await press(teacher, 'Pupils and slips');
  await teacher.getByLabel('Names to add').fill(names.join('\n'));
  await press(teacher, 'Add them');
  await teacher.locator('#print-new-slips:enabled').waitFor();
  await look('slips', teacher);
  const texts = await teacher.locator('#new-slips :is(strong, .code)').allTextContents();
  const slips = Object.fromEntries(
    texts.flatMap((name, at) => (at % 2 ? [] : [[name, texts[at + 1]]])),
  );
  return { teacher, link, slips };
}

export async function setHomework(teacher, title, words, due) {
  await press(teacher, 'Set homework');
  await teacher.getByLabel('Type or paste').fill(words);
  await teacher.getByLabel('Title', { exact: true }).fill(title);
  if (due) await teacher.locator('#words-due').fill(due);
  await press(teacher, 'Set this homework');
  await sees(teacher, '#homework-list', title);
}
