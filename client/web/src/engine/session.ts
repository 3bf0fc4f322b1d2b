import { create } from "@bufbuild/protobuf";
import {
  type Api,
  type EditInit,
  type EditOutcome,
  Emitter,
  RefusalError,
  refusedOutcome,
  Session,
  type SessionOptions,
} from "@cotile/sdk";
import { type Edit, EditSchema, Refusal_Code } from "@cotile/sdk/messages";
import wasmUrl from "cotile.wasm";
import { Bridge } from "./bridge";
import { Compositor } from "./compositor";
import { MapQueries } from "./map_queries";
import { outlineAfter } from "./pending_outline";
import { WasmReplica } from "./replica";

type Options = Pick<SessionOptions, "namedVersion" | "unsent">;

const alwaysShown: readonly Edit["action"]["case"][] = [
  "begin",
  "end",
  "paint",
  "erase",
  "block",
  "stamp",
  "scatter",
  "place",
  "changeObject",
  "removeObject",
];

/** The SDK's session with the map in WebAssembly: what the rest of the editor reads from and submits to. */
export class MapSession extends Session {
  readonly map: MapQueries;
  readonly compositor: Compositor;
  readonly replica: Pick<
    WasmReplica,
    "version" | "loaded" | "held" | "changedPixels" | "predictedWrites" | "setView"
  >;
  readonly overviews = { minimap: this.addOverviewPoller(), view: this.addOverviewPoller() };
  readonly submitted = new Emitter<Edit>();

  /** Resolves before the map has come: watch `connection` and `outline`. */
  static async open(api: Api, name: string, options: Options = {}): Promise<MapSession> {
    const { instance } = await WebAssembly.instantiateStreaming(fetch(wasmUrl));
    return new MapSession(api, name, options, new Bridge(instance));
  }

  /** Sends one edit to a map that is not open. It rejects with the refusal, if there is one. */
  static async submitTo(api: Api, name: string, action: EditInit["action"]): Promise<void> {
    const session = await MapSession.open(api, name);
    await new Promise<void>((resolve) =>
      session.connection.subscribe(({ kind }) => kind === "connecting" || resolve()),
    );
    const { refusal } = await session.submit({ action });
    session.close();
    if (refusal) throw refusal;
  }

  private constructor(api: Api, name: string, options: Options, bridge: Bridge) {
    const replica = new WasmReplica(bridge);
    super({ ...options, api, name, replica, openSocket: (url) => new WebSocket(url) });
    this.replica = replica;
    this.map = new MapQueries(bridge, replica.outline);
    this.compositor = new Compositor(bridge);
  }

  /** Reads a signal. */
  get isOffline(): boolean {
    return this.connection.value.kind === "offline";
  }

  /** Offline, it refuses what the page cannot show, so that nothing is saved later that was never seen. */
  override submit(init: EditInit): Promise<EditOutcome> {
    const edit = create(EditSchema, init);
    if (this.connection.peek().kind === "offline" && !this.#canShow(edit)) {
      const message = "That needs the server. Try again once the connection is back.";
      this.notices.emit({ kind: "refusal", message });
      return Promise.resolve(refusedOutcome(new RefusalError({ code: Refusal_Code.UNAVAILABLE, message })));
    }
    this.submitted.emit(edit);
    return super.submit(edit);
  }

  #canShow(edit: Edit): boolean {
    const { action } = edit;
    const outline = this.outline.peek();
    if (action.case === "paste") {
      const { footprints, placed } = this.map.preview(edit);
      return footprints.length + placed.length > 0;
    }
    return alwaysShown.includes(action.case) || (!!outline && !!outlineAfter(outline, edit));
  }
}
