// A proxy on loopback in front of one test server, which misbehaves as a real one or a phone's network can.
import { once } from "node:events";
import { createServer, request } from "node:http";
import { connect } from "node:net";

export class Proxy {
  /** What becomes of each coming POST, in order: "stall", "drop" or "drop-answer". The rest are passed on. */
  mishaps = [];
  passesWebSockets = true;
  /** It refuses a body that is larger than this, as nginx does. */
  largest = Infinity;
  /** The fields of every POST that it has been sent. */
  posts = [];
  #stalled = [];
  #sockets = new Set();

  constructor(server) {
    this.target = { host: "127.0.0.1", port: server.port };
  }

  async start() {
    this.listener = createServer((incoming, outgoing) => this.#serve(incoming, outgoing).catch(() => outgoing.destroy()));
    this.listener.on("upgrade", (incoming, socket) => this.#tunnel(incoming, socket));
    await once(this.listener.listen(0, "127.0.0.1"), "listening");
    this.origin = `http://127.0.0.1:${this.listener.address().port}`;
    return this;
  }

  stop() {
    for (const socket of this.#sockets) socket.destroy();
    this.listener.closeAllConnections();
    this.listener.close();
  }

  /** Lets the stalled requests reach the server, long after their time. */
  release() {
    return Promise.all(this.#stalled.splice(0).map((forward) => forward()));
  }

  /** The WebSockets that are open stay so, and carry nothing more. */
  silenceSockets() {
    for (const socket of this.#sockets) socket.unpipe();
  }

  async #serve(incoming, outgoing) {
    const body = Buffer.concat(await incoming.toArray());
    if (body.length > this.largest) return outgoing.writeHead(413).end("<h1>413 Request Entity Too Large</h1>");
    if (incoming.method === "POST") this.posts.push(new URLSearchParams(body.toString()));
    const forward = () => this.#forward(incoming, body);
    switch (incoming.method === "POST" && this.mishaps.shift()) {
      case "stall":
        return this.#stalled.push(forward);
      case "drop":
        return outgoing.destroy();
      case "drop-answer":
        await forward();
        // With nothing at all sent, the browser would try again by itself.
        return outgoing.writeHead(200).write("<", () => outgoing.destroy());
    }
    const answer = await forward().catch(() => undefined);
    if (!answer) return outgoing.writeHead(502).end();
    outgoing.writeHead(answer.statusCode, answer.headers).flushHeaders();
    answer.on("error", () => outgoing.destroy()).pipe(outgoing);
    outgoing.on("close", () => answer.destroy());
  }

  async #forward({ method, url: path, headers }, body) {
    const [answer] = await once(request({ ...this.target, method, path, headers, agent: false }).end(body), "response");
    return answer;
  }

  #tunnel({ url, headers }, browser) {
    browser.on("error", () => browser.destroy());
    if (!this.passesWebSockets) return browser.end("HTTP/1.1 400 Bad Request\r\n\r\n");
    const server = connect(this.target).on("error", () => browser.destroy());
    const lines = Object.entries(headers).map(([name, value]) => `${name}: ${value}\r\n`);
    server.write(`GET ${url} HTTP/1.1\r\n${lines.join("")}\r\n`);
    server.pipe(browser).pipe(server);
    this.#sockets.add(server).add(browser);
  }
}
