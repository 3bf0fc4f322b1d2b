import { once } from "node:events";
import { type AddressInfo, connect, createServer, type Socket } from "node:net";

/**
 * A loopback port on which nothing listens. An idle connection keeps it bound until this process ends, so the
 * kernel gives it to no other test, even while its server restarts. Servers set SO_REUSEADDR, and can take it.
 */
export async function freePort(): Promise<number> {
  const probe = createServer().listen(0, "127.0.0.1");
  await once(probe, "listening");
  const { port } = probe.address() as AddressInfo;
  connect(port, "127.0.0.1").unref();
  const [accepted] = (await once(probe, "connection")) as [Socket];
  accepted.unref();
  probe.close();
  return port;
}
