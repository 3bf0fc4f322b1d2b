import type { MessageInitShape } from "@bufbuild/protobuf";
import type { Rect, Size } from "@cotile/sdk/geometry";
import type { Painted, PaintRequestSchema } from "../gen/bridge_pb";
import type { Bridge } from "./bridge";

export type PaintRequest = Exclude<MessageInitShape<typeof PaintRequestSchema>, { $typeName: string }>;

export interface Painting extends Pick<Painted, "untilMs" | "missingImages"> {
  /** Absent if the block has never shown anything. They are the module's own, and valid until its next call. */
  readonly pixels?: ImageData;
}

/** Paints rectangles of the map, with all their layers, in WebAssembly. wasm/bridge.proto describes the requests. */
export class Compositor {
  readonly #bridge: Bridge;
  #blockCount = 0;

  constructor(bridge: Bridge) {
    this.#bridge = bridge;
  }

  newBlockId(): number {
    return ++this.#blockCount;
  }

  paint(request: PaintRequest): Painting {
    const { address, size, ...painted } = this.#bridge.call("paintBlock", request);
    if (!size) return painted;
    const bytes = this.#bridge.memoryAt(address, 4 * size.width * size.height);
    return { ...painted, pixels: new ImageData(bytes, size.width, size.height) };
  }

  free(block: number): void {
    this.#bridge.call("freeBlock", { id: block });
  }

  addImagePart(image: string, { width, height }: Size, part: Rect, { data }: ImageData): void {
    this.#bridge.call("addImagePart", {
      image,
      size: { width, height },
      part,
      rgba: new Uint8Array(data.buffer),
    });
  }
}
