// How many round trips the first board takes: the time that 500 ms of latency adds, over 500 ms.

import { once } from 'node:events';
import { connect, createServer } from 'node:net';
import { HOST, World, browser } from './harness.js';

const LATENCY = 500;
const world = new World();
await world.serve('cow');

/** It delays all data by half the latency each way. Opening a connection costs nothing here. */
async function timeWith(latency) {
  const relay = createServer((page) => {
    const server = connect(world.webPort, '127.0.0.1');
    for (const [from, to] of [
      [page, server],
      [server, page],
    ])
      from
        .on('data', (bytes) => setTimeout(() => to.write(bytes), latency / 2))
        .on('close', () => setTimeout(() => to.end(), latency / 2))
        .on('error', () => {});
  });
  await once(relay.listen(0, '127.0.0.1').unref(), 'listening');
  world.url = `http://${HOST}:${relay.address().port}/`;
  const page = await world.open();
  await page.waitForFunction(() => document.querySelector('#placed .tile'));
  return page.evaluate(() => performance.now());
}

await timeWith(0);
const [quick, slow] = [await timeWith(0), await timeWith(LATENCY)];
console.log(`${((slow - quick) / LATENCY).toFixed(1)} round trips, ${Math.round(slow)} ms in all`);
await world.end();
await (await browser()).close();
