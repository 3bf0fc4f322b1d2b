// What may stand between a page and the server.

import { once } from "node:events";
import * as http from "node:http";
import * as net from "node:net";

const host = "127.0.0.1";

async function listen(server: net.Server): Promise<string> {
  await once(server.listen(0, host), "listening");
  return `http://${host}:${(server.address() as net.AddressInfo).port}`;
}

/** A TCP relay whose link can break. */
export class Relay {
  url = "";
  bytesToPage = 0;
  private state: "open" | "cut" | "silent" = "open";
  private delayed: (() => void)[] | undefined;
  private readonly sockets = new Set<net.Socket>();
  private readonly silenced = new WeakSet<net.Socket>();
  private readonly listener = net.createServer({ noDelay: true }, (page) => this.accept(page));

  constructor(private readonly serverPort: number) {}

  async start(): Promise<void> {
    this.url = await listen(this.listener);
  }

  /** Closes every connection, and each new one. */
  cut(): void {
    this.state = "cut";
    for (const socket of this.sockets) socket.destroy();
  }

  /** Swallows all traffic and tells neither end, as a pulled cable does. */
  blackHole(): void {
    this.state = "silent";
    for (const socket of this.sockets) this.silenced.add(socket);
  }

  /** Holds back what the server sends, as if it were crawling over a slow link. */
  delayAnswers(): void {
    this.delayed ??= [];
  }

  deliverAnswers(): void {
    for (const deliver of this.delayed ?? []) deliver();
    this.delayed = undefined;
  }

  /** New connections work again. Those that lost bytes are closed. */
  restore(): void {
    this.state = "open";
    for (const socket of this.sockets) if (this.silenced.has(socket)) socket.destroy();
  }

  close(): void {
    this.cut();
    this.listener.close();
  }

  private accept(page: net.Socket): void {
    const server = net.connect({ host, port: this.serverPort, noDelay: true });
    this.forward(page, server);
    this.forward(server, page);
    server.on("data", (bytes) => {
      if (!this.silenced.has(server)) this.bytesToPage += bytes.length;
    });
    if (this.state === "cut") this.cut();
    if (this.state === "silent") this.blackHole();
  }

  private forward(from: net.Socket, to: net.Socket): void {
    this.sockets.add(from);
    from.on("data", (bytes) => {
      if (this.delayed && from.remotePort === this.serverPort) this.delayed.push(() => to.write(bytes));
      else if (!this.silenced.has(from)) to.write(bytes);
    });
    from.on("error", () => from.destroy());
    from.on("close", () => {
      this.sockets.delete(from);
      if (!this.silenced.has(from)) to.end();
    });
  }
}

/** A reverse proxy that serves the server under a prefix, takes the prefix off, and tells it nothing. */
export class SubPathProxy {
  url = "";
  /** Requests that missed the prefix. */
  readonly strays: string[] = [];
  private readonly listener = http.createServer((request, response) => this.pass(request, response));
  private readonly sockets = new Set<net.Socket>();

  constructor(
    private readonly serverPort: number,
    private readonly prefix: string,
  ) {
    this.listener.on("connection", (socket) => this.sockets.add(socket));
    this.listener.on("upgrade", (request) => this.tunnel(request));
  }

  async start(): Promise<void> {
    this.url = (await listen(this.listener)) + this.prefix;
  }

  close(): void {
    for (const socket of this.sockets) socket.destroy();
    this.listener.close();
  }

  private pathAtServer({ url = "" }: http.IncomingMessage): string | undefined {
    if (url.startsWith(`${this.prefix}/`)) return url.slice(this.prefix.length);
    this.strays.push(url);
    return undefined;
  }

  private pass(request: http.IncomingMessage, response: http.ServerResponse): void {
    const path = this.pathAtServer(request);
    if (path === undefined) {
      response.writeHead(404).end();
      return;
    }
    const { method, headers } = request;
    const onward = http.request({ host, port: this.serverPort, path, method, headers }, (answer) => {
      answer.pipe(response.writeHead(answer.statusCode ?? 502, answer.headers));
    });
    request.pipe(onward).on("error", () => response.destroy());
  }

  private tunnel(request: http.IncomingMessage): void {
    const page = request.socket;
    const path = this.pathAtServer(request);
    if (path === undefined) {
      page.destroy();
      return;
    }
    const server = net.connect(this.serverPort, host);
    const headers = Object.entries(request.headers).map(([name, value]) => `${name}: ${value}\r\n`);
    server.write(`GET ${path} HTTP/1.1\r\n${headers.join("")}\r\n`);
    page.on("error", () => server.destroy());
    server.on("error", () => page.destroy());
    page.pipe(server).pipe(page);
  }
}
