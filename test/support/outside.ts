import { once } from "node:events";
import { createServer } from "node:http";

/** A proxy on loopback that refuses everything. With its `env`, `asked` lists what a program tried to reach. */
export async function watchOutside() {
  const asked = [];
  const server = createServer((request, response) => {
    asked.push(request.url);
    response.writeHead(403).end();
  }).on("connect", (request, socket) => {
    asked.push(request.url);
    socket.destroy();
  });
  await once(server.listen(0, "127.0.0.1").unref(), "listening");
  const url = `http://127.0.0.1:${server.address().port}`;
  return { asked, env: { HTTP_PROXY: url, HTTPS_PROXY: url, NO_PROXY: "127.0.0.1" } };
}
