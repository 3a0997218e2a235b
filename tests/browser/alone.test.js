import assert from 'node:assert/strict';
import { enter, guess, press, rows, sees, story } from './harness.js';

async function choose(page, game, button) {
  await press(page, 'Games');
  await page.getByRole('radio', { name: game }).check();
  await press(page, button);
}

story('the page opens on a round, in the words of telnet, by keyboard alone', async (world) => {
  await world.serve('cow');
  const page = await world.open();
  await sees(page, '#intro', "I'm thinking of a 3 letter word.");
  assert.equal(await page.evaluate(() => isSecureContext), false);
  const type = async (text, reply) => {
    await page.keyboard.type(`${text}\n`);
    await sees(page, '#said', reply);
  };
  await type('cows', 'has 4 letters');
  await type('owl', '2 Cows and 0 Bulls');
  await type('bat', '0 Cows and 0 Bulls');
  for (const name of ['t, out', 'l, maybe', 'c'])
    await page.getByRole('button', { name, exact: true }).waitFor();
  assert.equal(await page.locator('#board use[href="#cow"]').count(), 2);
  assert.equal(await page.locator('#board .tile:is(.cow, .bull, .no)').count(), 0);
  await type('COW', "That's right! You got it in 3 guesses.");
  await sees(page, 'button:focus', 'Play again?');
  await page.keyboard.press('Enter');
  await page.locator('#guess-form input:focus').waitFor();
  assert.deepEqual(await rows(page), []);
  for (const key of ['Tab', 'Tab', 'Enter']) await page.keyboard.press(key);
  await sees(page, '#said', 'Try "cow"');
});

story('a screen reader hears one announcement a guess', async (world) => {
  await world.serve('cow', '--easy');
  const page = await world.open();
  await sees(page, '#announcer', 'thinking');
  await page.evaluate(() => {
    window.heard = [];
    for (const region of document.querySelectorAll(
      '[role=status], [role=alert], [aria-live=polite]',
    )) {
      new MutationObserver(() => window.heard.push(region.textContent)).observe(region, {
        childList: true,
        subtree: true,
        characterData: true,
      });
    }
  });
  await guess(page, 'cwm');
  await page.getByRole('button', { name: 'm, out' }).waitFor();
  await guess(page, 'cow', 'right');
  assert.deepEqual(await page.evaluate(() => window.heard), [
    '1 Cow and 1 Bull. c: Bull, w: Cow, m: no',
    "That's right! You got it in 2 guesses.",
  ]);
});

story('any alphabet, the easy level, clues and giving up', async (world) => {
  await world.serve('кот');
  const page = await world.open();
  await guess(page, 'ТОК', '2 Cows and 1 Bull');
  await press(page, 'Easy');
  await sees(page, '#board .tile.bull', 'о');
  assert.deepEqual(await page.locator('#board .tile.cow').allTextContents(), ['т', 'к']);
  await press(page, 'Clue');
  await sees(page, '#placed', 'ко');
  await press(page, 'Give up');
  await sees(page, '#said', 'The word was "кот".');
});

story('Mastermind, and Warmer and Colder', async (world) => {
  await world.serve('cow');
  const page = await world.open();
  await choose(page, 'Mastermind', 'Play');
  await sees(page, '#intro', '4 digit code');
  assert.equal(await page.getByLabel('Your guess').getAttribute('inputmode'), 'numeric');
  await guess(page, '0123', /place|0 right|got it/);
  await choose(page, 'Warmer and Colder', 'Play');
  await sees(page, '#intro', 'a number from 0 to 100');
  await guess(page, '50', /Nope|guessed it/);
});

story('the computer guesses, and an answer can be taken back', async (world) => {
  await world.serve('cow\nbat');
  const page = await world.open();
  await choose(page, 'Words', 'Let the computer guess');
  await press(page, 'Ready');
  await sees(page, '#said', 'My guess is');
  await page.locator('#cows').getByRole('radio', { name: '2' }).check();
  await press(page, 'Answer');
  await sees(page, '#said', "I'm stuck!");
  await press(page, 'Undo');
  await press(page, 'Answer');
  await sees(page, '#said', "So that's 0 Cows and 0 Bulls.");
  await press(page, 'You got it!');
  await sees(page, '#said', 'I got it in 2 guesses');
});

story(
  'the daily word has a summary to share, and results are charted and ranked',
  async (world) => {
    await world.serve('cow');
    const page = await world.open();
    await press(page, /Your name/);
    await page.locator('#name-form input').fill('Mia');
    await press(page, 'Claim this name');
    await sees(page, '#key-text', 'The name Mia is yours');
    await press(page, 'Close');
    await guess(page, 'cow');
    await press(page, 'Daily');
    await sees(page, '#title', 'Daily word');
    for (const word of ['owl', 'cow']) await guess(page, word);
    await page.reload();
    await press(page, 'Copy');
    await sees(page, '#copy-daily', 'Copied');
    await press(page, 'Play again?');
    await press(page, 'Games');
    await press(page, 'My own words');
    await page.getByLabel('Type or paste').press('Control+V');
    assert.match(
      await page.getByLabel('Type or paste').inputValue(),
      /^Cows and Bulls [\d-]+: found in 2 guesses\ncc\.\nBBB$/,
    );
    await press(page, 'Close');
    await press(page, 'Scores');
    await sees(page, '#stats', /3 letter words1 played, 1 won.*Daily streak: 1 day/);
    await sees(page, '.chart', '2 guesses: 1 won');
    await sees(page, '#leaderboards', /1Mia2.*1Mia1\.001\/1/);
  },
);

story('a key stays in the browser only if its owner asks', async (world) => {
  await world.serve('cow');
  const first = await world.open();
  const stored = (page) =>
    page.evaluate(() =>
      JSON.stringify([{ ...localStorage }, { ...sessionStorage }, document.cookie]),
    );
  await press(first, /Your name/);
  await first.locator('#name-form input').fill('Mia');
  await press(first, 'Claim this name');
  await sees(first, '#key-text', 'is yours');
  const key = await first.locator('#key').inputValue();
  assert.ok(key.length > 20 && !(await stored(first)).includes(key));

  const home = await world.open();
  await press(home, /Your name/);
  await home.getByText('I have a key').click();
  await home.getByLabel('Keep my key').check();
  await home.getByLabel('Claimed name').fill('mia');
  await enter(home, 'Key', 'wrong');
  await sees(home, '.problem', "don't match");
  await enter(home, 'Key', key);
  await sees(home, '#said', 'Welcome back, Mia!');
  const later = await world.openTab(home.context());
  await sees(later, '#own-name', 'Mia');
  await press(later, /Your name/);
  await press(later, 'Log out');
  await sees(later, '#said', 'logged out');
  assert.ok(!(await stored(later)).includes(key));
});

story('motion stops for someone who asks for less', async (world) => {
  await world.serve('cow');
  for (const [reducedMotion, animation] of [
    ['no-preference', 'pop'],
    ['reduce', 'none'],
  ]) {
    const page = await world.open('', { reducedMotion });
    await guess(page, 'owl');
    assert.equal(
      await page
        .locator('#board .tile')
        .first()
        .evaluate((tile) => getComputedStyle(tile).animationName),
      animation,
    );
  }
});

story('the page tells a child what is kept', async (world) => {
  await world.serve('cow');
  const page = await world.open();
  await page.locator('#open-account').click();
  await page.getByText('What is kept about me?').click();
  await sees(page, '#privacy', '/erase');
});
