import { type Api, type EditInit, Session } from "@cotile/sdk";
import wasmUrl from "cotile.wasm";
import { Bridge } from "./bridge";
import { MapQueries } from "./map_queries";
import { WasmReplica } from "./replica";

/** The SDK's session with the map in WebAssembly: what the rest of the editor reads from and submits to. */
export class MapSession extends Session {
  readonly map: MapQueries;
  readonly replica: Pick<WasmReplica, "version" | "loaded" | "changedPixels" | "predictedWrites" | "setView">;
  readonly overviews = { minimap: this.addOverviewPoller(), view: this.addOverviewPoller() };

  /** Resolves before the map has come: watch `connection` and `outline`. */
  static async open(api: Api, name: string, namedVersion = ""): Promise<MapSession> {
    const { instance } = await WebAssembly.instantiateStreaming(fetch(wasmUrl));
    return new MapSession(api, name, namedVersion, new Bridge(instance));
  }

  /** Sends one edit to a map that is not open. It rejects with the refusal, if there is one. */
  static async submitTo(api: Api, name: string, action: EditInit["action"]): Promise<void> {
    const session = await MapSession.open(api, name);
    const { refusal } = await session.submit({ action });
    session.close();
    if (refusal) throw refusal;
  }

  private constructor(api: Api, name: string, namedVersion: string, bridge: Bridge) {
    const replica = new WasmReplica(bridge);
    super({ api, name, namedVersion, replica, openSocket: (url) => new WebSocket(url) });
    this.replica = replica;
    this.map = new MapQueries(bridge, replica.outline);
  }
}
