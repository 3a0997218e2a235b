import { once } from 'node:events';
import { connect, createServer } from 'node:net';
import { HOST } from './harness.js';

/** Stands between the pages and the server, and can lose what goes either way. */
export async function unreliableNetwork(world) {
  const network = { losesRequests: false, losesReplies: false, isDown: false, sockets: [] };
  network.cut = () => network.sockets.splice(0).forEach((socket) => socket.destroy());
  const relay = createServer((page) => {
    if (network.isDown) return page.destroy();
    const server = connect(world.webPort, '127.0.0.1');
    network.sockets.push(page, server);
    page
      .on('data', (bytes) => network.losesRequests || server.write(bytes))
      .on('error', () => {})
      .on('end', () => server.end());
    server
      .on('data', (bytes) => network.losesReplies || page.write(bytes))
      .on('error', () => {})
      .on('end', () => page.end());
  });
  await once(relay.listen(0, '127.0.0.1'), 'listening');
  world.endings.push(() => relay.close(network.cut()));
  world.url = `http://${HOST}:${relay.address().port}/`;
  return network;
}
