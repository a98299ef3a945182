import { once } from 'node:events';
import { createServer } from 'node:http';

/** Another site on loopback, which serves whatever page it was last given. */
export async function startSite() {
  let page = { html: '', headers: {} };
  const server = createServer((_, response) => {
    response.writeHead(200, { 'content-type': 'text/html; charset=utf-8', ...page.headers });
    response.end(
      `<!doctype html><meta name="viewport" content="width=device-width"><title>Post</title>${page.html}`,
    );
  }).listen(0, '127.0.0.1');
  await once(server, 'listening');
  return {
    /** Chromium finds every name under localhost on loopback. */
    origin: (name) => `http://${name}.localhost:${server.address().port}`,
    publish: (html, headers = {}) => (page = { html, headers }),
    stop() {
      server.closeAllConnections();
      server.close();
    },
  };
}
