import assert from 'node:assert/strict';
import jsQR from 'jsqr';
import { downloaded, enter, guess, joinAs, press, rows, sees, story } from './harness.js';

/** Reads the QR code from a screenshot, as a camera would. */
async function scan(page) {
  const png = [...(await page.locator('.qr').filter({ visible: true }).screenshot())];
  const { pixels, width, height } = await page.evaluate(async (bytes) => {
    const image = await createImageBitmap(new Blob([new Uint8Array(bytes)]));
    const canvas = new OffscreenCanvas(image.width, image.height).getContext('2d');
    canvas.drawImage(image, 0, 0);
    return {
      pixels: [...canvas.getImageData(0, 0, image.width, image.height).data],
      width: image.width,
      height: image.height,
    };
  }, png);
  return jsQR(new Uint8ClampedArray(pixels), width, height)?.data;
}

story(
  'a teacher in telnet, with pupils who come by link, by QR code and by code',
  async (world) => {
    await world.serve('cow');
    const teacher = await world.telnet('Ann');
    const [, code] = await teacher.ask('/host race', /\/join (\w+)/);
    const projector = await world.open(`?show=${code}`, { colorScheme: 'dark' });
    await sees(projector, '#show-invite', `cows.test:${world.webPort}`);
    await projector.locator('#projector .qr path[d]').waitFor();
    const link = await scan(projector);
    assert.equal(link, `${world.url}?join=${code}`);

    const scanner = await world.open(link);
    await sees(scanner, '#join', code);
    const invented = await scanner.locator('#join-form input').inputValue();
    await press(scanner, 'Join');
    await sees(projector, '#show-people', invented);
    const mia = await world.open();
    await press(mia, 'Friends');
    await enter(mia, 'Code or slip', code.toLowerCase());
    await joinAs(mia, 'Ann');
    await sees(mia, '.problem', 'already called Ann');
    await mia.waitForFunction(() => document.querySelector('#join-form input').value === 'Ann2');
    await joinAs(mia, 'Mia');
    await teacher.until(/Mia has joined/);

    await enter(mia, 'Say something', 'Hello!');
    await teacher.until(/Mia says: Hello!/);
    await teacher.ask('/say Ready?\r\n/time 600\r\n/match 1\r\n/start', /Your guess/);
    await sees(mia, '#feed', 'Ann (host): Ready?');
    await mia.locator('#guess-form input:focus').waitFor();
    for (const page of [mia, projector]) await sees(page, '.clock', /^(10:00|9:\d\d)$/);
    await guess(mia, 'jig');
    await guess(mia, 'cow', "That's right!");
    await sees(scanner, '#people', /Mia\s*found in 2/);
    await sees(projector, '#show-people li', /Mia✓ found in 2/);
    for (const page of [projector, scanner]) assert.doesNotMatch(page.received.join(), /jig|"cow"/);
    assert.doesNotMatch(projector.received.join(), /Hello!|Ready\?|"ticket":"/);

    await teacher.ask('/end', /Mia is the champion/);
    await sees(scanner, '#results', /Mia is the champion.*1Mia19.*1Miafound in 2\+19/s);
    await sees(scanner, '#people', /Mia19 points/);
    await sees(projector, '#show-words', /Mia is the champion.*The word was "cow"/s);
  },
);

story(
  'a teacher in a browser gives a lesson to a pupil in telnet and one in a browser',
  async (world) => {
    await world.serve('cow');
    const [teacher, code] = await world.host(/Host a lesson/);
    const [leo, zoe] = [await world.telnetIn(code, 'Leo'), await world.pupil(code, 'Zoë')];
    await press(teacher, 'Use my own words');
    await teacher.getByLabel('Type or paste').fill('frog toad 4x4');
    await sees(teacher, '#words', /2 words will be used.*Skipped: not only letters/s);
    await teacher.getByLabel('Type or paste').fill('');
    await teacher.getByLabel('Or pick a file').setInputFiles({
      name: 'a.docx',
      mimeType: 'text/plain',
      buffer: Buffer.from('PK\x03\x04\0\0'),
    });
    await sees(teacher, '.problem', "isn't plain text");
    await teacher.getByLabel('Or pick a file').setInputFiles({
      name: 'a.csv',
      mimeType: 'text/csv',
      buffer: Buffer.from('\ufeffWord,Meaning\r\nCafé,a place\r\n', 'utf16le'),
    });
    await teacher.getByLabel('Use café').waitFor();
    await press(teacher, 'Use these words');
    await teacher.locator('#host [name=level]').selectOption('easy');
    await leo.until(/easy level/);

    await press(teacher, 'Start');
    await leo.until(/4 letter word/);
    await leo.ask('cafe', /0 Cows and 3 Bulls/);
    await guess(zoe, 'café', "That's right!");
    await teacher.reload();
    await sees(teacher, '#others li', /Leo.*cafe: 0 Cows and 3 Bulls/);
    await leo.ask('calf', /Bulls/);
    await sees(teacher, '#others li', /Leo.*calf: 1 Cow and 2 Bulls/);
    await press(teacher, 'End round');

    await teacher.getByRole('radio', { name: 'Mastermind' }).check();
    await press(teacher, 'Start');
    await leo.until(/4 digit code/);
    await press(teacher, 'End round');
    const [, secret] = await leo.until(/The code was "(\d+)"/);
    const details = await downloaded(teacher, 'Download details');
    assert.equal(details[0], '"Round","Secret","Name","Guesses","Found","Seconds","Points"');
    assert.match(details[1], /^1,"Café","Zoë",1,1,\d+,3$/);
    assert.deepEqual(details.slice(3), [`2,"${secret}","Leo",0,0,0`, `2,"${secret}","Zoë",0,0,0`]);
  },
);

story('the host can lock, admit, mute and remove, and what is typed stays text', async (world) => {
  await world.serve('cow');
  const [teacher, code] = await world.host();
  await teacher.getByLabel('Lock the room').check();
  await sees(teacher, '#said', 'locked');
  const [mia, leo] = [await world.open(`?join=${code}`), await world.open(`?join=${code}`)];
  for (const [page, name] of [
    [mia, 'Mia'],
    [leo, 'Leo'],
  ]) {
    await joinAs(page, name);
    await sees(page, '.problem', 'locked');
  }
  await press(teacher, 'Admit Mia');
  const markup = '<img src=x onerror=alert(1)> &amp; <b>hi</b>';
  await enter(mia, 'Say something', markup);
  await sees(teacher, '#feed', `Mia: ${markup}`);
  assert.equal(await teacher.locator('#feed img').count(), 0);
  await teacher.getByLabel('Lock the room').uncheck();
  await sees(leo, '#people', 'Mia');

  await press(teacher, /^Mia/);
  await press(teacher, 'Mute');
  await sees(mia, '#said', 'The host has muted you.');
  await mia.locator('#chat-form').waitFor({ state: 'hidden' });
  await press(teacher, /^Mia/);
  await press(teacher, 'Remove from the room');
  await sees(mia, '#said', 'The host has removed you from the room.');
  await press(mia, 'Play again?');
  await guess(mia, 'cow', "That's right!");
});

story("the thinker's secret is hidden, and a team shares a board", async (world) => {
  await world.serve('cow\nowl');
  const [ann, code] = await world.host();
  const mia = await world.pupil(code, 'Mia');
  await ann.getByRole('radio', { name: 'Take turns' }).check();
  await press(ann, 'Start');
  assert.equal(await ann.getByLabel('Your secret').getAttribute('type'), 'password');
  await enter(ann, 'Your secret', 'z3bra');
  await sees(ann, '#said', "That isn't only letters.");
  await enter(ann, 'Your secret', 'zebu');
  await press(ann, 'Use it anyway');
  await guess(mia, 'zinc', '0 Cows and 1 Bull');
  await sees(ann, '#others', 'zinc');
  assert.doesNotMatch(mia.received.join() + (await ann.locator('body').innerText()), /zebu/);
  await guess(mia, 'zebu');

  await ann.getByRole('radio', { name: 'Team' }).check();
  await press(ann, 'Start');
  await sees(mia, '#title', 'Round 2');
  await guess(mia, 'jig');
  await sees(ann, '#said', 'Mia guessed "jig"');
  await guess(ann, 'bat');
  await sees(mia, '#board', 'bat');
  assert.deepEqual(await rows(mia), ['jig: 0 Cows and 0 Bulls', 'bat: 0 Cows and 0 Bulls']);
});

story('a browser finds an opponent in telnet', async (world) => {
  await world.serve('cow');
  const [page, rival] = [await world.open(), await world.telnet('Leo')];
  await press(page, 'Friends');
  await press(page, /Find an opponent/);
  await rival.ask('/play', /Round 1 begins/);
  await guess(page, 'cow', "That's right!");
  await rival.ask('/giveup', /wins!/);
});

story('a watcher is told when the room closes', async (world) => {
  await world.serve('cow');
  const host = await world.telnet('Ann');
  const [, code] = await host.ask('/host', /\/join (\w+)/);
  const [page, projector] = [await world.open(`?join=${code}`), await world.open(`?show=${code}`)];
  await press(page, 'Only watch');
  await sees(page, '#people', 'Projector');
  await sees(projector, '#show-people', 'Ann');
  await host.ask('/leave', /left the room/);
  await sees(page, '#said', 'the room has closed');
  await sees(projector, '#show-title', 'the room has closed');
});
