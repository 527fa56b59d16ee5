// Usage: node shoot.js CHROMIUM FOLDER
// Takes the shots that FOLDER/shots.json lists, with three.js in headless Chromium, and puts them
// in FOLDER. The browser can reach nothing but this script's own server.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { readFile, writeFile } from "node:fs/promises";
import { createServer } from "node:http";
import { basename, extname, join } from "node:path";
import { text } from "node:stream/consumers";
import { fileURLToPath } from "node:url";

const [chromium, folder] = process.argv.slice(2);
const here = fileURLToPath(new URL(".", import.meta.url));
const roots = { page: here, three: join(here, "../node_modules/three"), files: folder };
const types = { ".html": "text/html", ".js": "text/javascript" };

let finish;
const finished = new Promise((resolve) => (finish = resolve));
const server = createServer(async (request, response) => {
  const [, root, ...path] = new URL(request.url, "http://127.0.0.1").pathname.split("/");
  try {
    if (root === "done") finish(await text(request));
    else if (root === "shot") await writeFile(join(folder, basename(path[0])), request);
    else {
      response.setHeader("Content-Type", types[extname(path.at(-1))] ?? "application/octet-stream");
      response.write(await readFile(join(roots[root], ...path)));
    }
  } catch {
    response.statusCode = 404;
  }
  response.end();
}).listen(0, "127.0.0.1");
await once(server, "listening");

const browser = spawn(
  chromium,
  [
    "--headless",
    // The sandbox refuses to run as root, as a container's tests do.
    "--no-sandbox",
    "--disable-dev-shm-usage",
    "--use-angle=swiftshader",
    "--enable-unsafe-swiftshader",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--no-first-run",
    "--no-proxy-server",
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
    `--user-data-dir=${join(folder, "profile")}`,
    `http://127.0.0.1:${server.address().port}/page/page.html`,
  ],
  { stdio: ["ignore", "ignore", "pipe"] },
);
let log = "";
browser.stderr.on("data", (lines) => (log += lines));
const exited = once(browser, "exit");
exited.then(() => finish("Chromium ended early"));
setTimeout(finish, 300_000, "Chromium took five minutes");

const error = await finished;
browser.kill();
await exited;
if (error) console.error(`${log}\n${error}`);
process.exit(error ? 1 : 0);
