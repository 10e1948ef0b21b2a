// The two ways to show the page: the real `malom serve`, and a plain file host with the static site.

import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { createReadStream, mkdtempSync } from "node:fs";
import { readFile, rm, stat } from "node:fs/promises";
import { createServer } from "node:http";
import { tmpdir } from "node:os";
import { extname, join } from "node:path";
import { createInterface } from "node:readline";
import { pipeline } from "node:stream/promises";
import { fileURLToPath } from "node:url";
import { gzipSync } from "node:zlib";

const MALOM = process.env.MALOM ?? "malom";
const SUB_PATH = "/club/mill/";
const TYPES = {
  ".html": "text/html",
  ".js": "text/javascript",
  ".css": "text/css",
  ".svg": "image/svg+xml",
};

export function malom(words, input) {
  return execFileSync(MALOM, words, { input, encoding: "utf8", maxBuffer: 1 << 28, stdio: "pipe" });
}

export async function startServer(folder, port = 0, flag = "--db") {
  const flags = ["serve", flag, folder, "--port", port];
  const child = spawn(MALOM, flags, { stdio: ["ignore", "pipe", "inherit"] });
  const [url] = await once(createInterface(child.stdout), "line");
  return { url, stop: () => child.kill() && once(child, "exit") };
}

export function build(site, tables, ...flags) {
  const script = fileURLToPath(new URL("../build", import.meta.url));
  execFileSync(script, [site, "--db", tables, ...flags], { stdio: "pipe" });
}

/** It sends nothing that lets a browser cache, and compresses nothing, so its counts are the most. */
export async function startHost(folder) {
  const sockets = new Set();
  const host = {
    folder,
    headers: {},
    isDown: false,
    /** It may answer a request itself, and then returns true. */
    meddle: () => false,
    /** With the headers. */
    bytesSent: () => [...sockets].reduce((sum, socket) => sum + socket.bytesWritten, 0),
    stop() {
      server.closeAllConnections();
      return new Promise((done) => server.close(done));
    },
  };
  const server = createServer(async (request, response) => {
    if (host.isDown) return request.socket.destroy();
    response.setHeaders(new Map(Object.entries(host.headers)));
    const { pathname } = new URL(request.url, host.url);
    const name = pathname.slice(SUB_PATH.length) || "index.html";
    if (await host.meddle(name, request, response)) return;
    const file = pathname.startsWith(SUB_PATH) && (await stat(join(folder, name)).catch(() => {}));
    if (!file?.isFile?.())
      return response.writeHead(404, { "Content-Type": "text/html" }).end("<h1>404</h1>");

    const range = /^bytes=(\d+)-(\d+)$/.exec(request.headers.range);
    const [start, end] = range
      ? [+range[1], Math.min(range[2], file.size - 1)]
      : [0, file.size - 1];
    if (start > end) return response.writeHead(range ? 416 : 200).end();
    response.writeHead(range ? 206 : 200, {
      "Content-Type": TYPES[extname(name)] ?? "application/octet-stream",
      "Content-Length": end - start + 1,
      ...(range && { "Content-Range": `bytes ${start}-${end}/${file.size}` }),
    });
    await pipeline(createReadStream(join(folder, name), { start, end }), response).catch(() => {});
  });
  server.on("connection", (socket) => sockets.add(socket));
  await once(server.listen(0, "127.0.0.1"), "listening");
  host.url = `http://127.0.0.1:${server.address().port}${SUB_PATH}`;
  return host;
}

export async function startSite(tables, ...flags) {
  const folder = mkdtempSync(join(tmpdir(), "malom-site-"));
  build(folder, tables, ...flags);
  const host = await startHost(folder);
  const { stop } = host;
  return Object.assign(host, { stop: () => stop().then(() => rm(folder, { recursive: true })) });
}

/** For `meddle`: hosts as their documentation describes them. */
export const HOSTS = {
  /** It takes no file of more than 25 MiB, ignores ranges, and has the page for any path that it lacks. */
  "Cloudflare Pages": (folder) => async (name, _, response) => {
    if (name === "index.html") return false;
    const bytes = await readFile(join(folder, name)).catch(() => null);
    const type = bytes ? (TYPES[extname(name)] ?? "application/octet-stream") : "text/html";
    response.writeHead(bytes?.length > 25 << 20 ? 500 : 200, { "Content-Type": type });
    return response.end(bytes ?? (await readFile(join(folder, "index.html"))));
  },
  /** It compresses a file, and takes a range from the result. */
  "GitHub Pages": (folder) => async (name, request, response) => {
    const bytes = await readFile(join(folder, name)).then(
      (plain) => gzipSync(plain),
      () => null,
    );
    if (!bytes) return false;
    const [start = 0, end = bytes.length] = request.headers.range?.match(/\d+/g).map(Number) ?? [];
    const type = TYPES[extname(name)] ?? "application/octet-stream";
    response.writeHead(request.headers.range ? 206 : 200, {
      "Content-Type": type,
      "Content-Encoding": "gzip",
    });
    return response.end(bytes.subarray(start, end + 1));
  },
};
