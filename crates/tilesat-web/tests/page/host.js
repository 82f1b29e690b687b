// A static host on this machine, which serves the built site from a sub-path.

import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { extname, join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";

const PREFIX = "/some/where/";
const TYPES = { ".html": "text/html", ".js": "text/javascript", ".css": "text/css", ".txt": "text/plain" };

export class Host {
  /** Takes a file's name and content, or null for no such file, and gives what to serve. */
  alter = (_name, content) => content;
  pageDelayMs = 0;
  redirectsIndex = false;
  isDown = false;
  #server = createServer((request, response) => this.#serve(request, response));

  async start() {
    await new Promise((listening) => this.#server.listen(0, "127.0.0.1", listening));
    this.address = `http://127.0.0.1:${this.#server.address().port}${PREFIX}`;
    return this;
  }

  stop() {
    this.#server.close();
    this.#server.closeAllConnections();
  }

  async #serve(request, response) {
    const [path] = request.url.split("?");
    if (this.isDown) {
      request.socket.destroy();
      return;
    }
    if (this.redirectsIndex && path === `${PREFIX}index.html`) {
      response.writeHead(308, { location: PREFIX }).end();
      return;
    }

    const name = path.startsWith(PREFIX) ? path.slice(PREFIX.length) || "index.html" : "";
    if (name === "index.html") {
      await sleep(this.pageDelayMs);
    }
    const content = this.alter(name, await readFile(join(process.env.SITE, name)).catch(() => null));
    // Many hosts let browsers keep every file for some minutes.
    const headers = {
      "content-type": TYPES[extname(name)] ?? "application/octet-stream",
      "cache-control": "max-age=600",
    };
    response.writeHead(content ? 200 : 404, headers).end(content);
  }
}
