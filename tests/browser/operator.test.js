import { press, sees, story } from './harness.js';

story('an unban brings a class back to its room, and a kick does not', async (world) => {
  await world.serve('cow');
  const [teacher, code] = await world.host();
  const mia = await world.pupil(code, 'Mia');
  world.operate(['admin', 'ban', '127.0.0.1']);
  for (const page of [teacher, mia]) await sees(page, '#banner', 'banned');
  world.operate(['admin', 'unban', '127.0.0.1']);
  for (const page of [teacher, mia]) {
    await press(page, 'Try again');
    await page.locator('#banner').waitFor({ state: 'hidden' });
    await sees(page, '#people', 'Mia');
  }
  world.operate(['admin', 'kick', 'Mia']);
  await press(mia, 'Try again');
  await sees(mia, '#said', 'not in the room any more');
});

story('a removed name leaves the page at once', async (world) => {
  await world.serve('cow');
  const page = await world.open();
  await press(page, /Your name/);
  await page.locator('#name-form input').fill('Zed');
  await press(page, 'Claim this name');
  await sees(page, '#key-text', 'is yours');
  await press(page, 'Close');
  world.operate(['--remove-name', 'Zed'], 'cowsbulls-telnetd');
  await sees(page, '#operator', 'removed the name Zed');
  // The page's own ping would take 20 seconds.
  await page.locator('#own-name', { hasText: 'Zed' }).waitFor({ state: 'hidden', timeout: 15_000 });
});
