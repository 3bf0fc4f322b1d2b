// Calls into the WebAssembly module. wasm/bridge.hpp describes the convention, and is the other side.

import wasmUrl from "cotile.wasm";
import { emptyRect, type Point, type Rect, type Size } from "./geometry";

const numberBytes = 8;
const encoder = new TextEncoder();
const decoder = new TextDecoder("utf-8", { ignoreBOM: true });

export class Request {
  #bytes = new Uint8Array(64);
  #view = new DataView(this.#bytes.buffer);
  #length = 0;

  get written(): Uint8Array {
    return this.#bytes.subarray(0, this.#length);
  }

  numbers(...values: (number | boolean)[]): this {
    for (const value of values) {
      const offset = this.#claim(numberBytes);
      this.#view.setFloat64(offset, Number(value), true);
    }
    return this;
  }

  id(value: bigint): this {
    const offset = this.#claim(numberBytes);
    this.#view.setBigUint64(offset, value, true);
    return this;
  }

  bytes(value: Uint8Array): this {
    const offset = this.numbers(value.length).#claim(value.length);
    this.#bytes.set(value, offset);
    return this;
  }

  text(value: string): this {
    return this.bytes(encoder.encode(value));
  }

  point({ x, y }: Point = emptyRect): this {
    return this.numbers(x, y);
  }

  size({ width, height }: Size = emptyRect): this {
    return this.numbers(width, height);
  }

  rect(rect?: Rect): this {
    return this.point(rect).size(rect);
  }

  list<Item>(items: readonly Item[], writeItem: (item: Item) => void): this {
    this.numbers(items.length);
    for (const item of items) writeItem(item);
    return this;
  }

  optional<Value>(value: Value | undefined, writeValue: (value: Value) => void): this {
    this.numbers(value !== undefined);
    if (value !== undefined) writeValue(value);
    return this;
  }

  #claim(count: number): number {
    const offset = this.#length;
    if (offset + count > this.#bytes.length) {
      const larger = new Uint8Array(2 * (offset + count));
      larger.set(this.written);
      this.#bytes = larger;
      this.#view = new DataView(larger.buffer);
    }
    this.#length += count;
    return offset;
  }
}

/** Valid until the next call. */
export class Reply {
  readonly #view: DataView;
  #offset: number;

  constructor(memory: ArrayBuffer, offset: number) {
    this.#view = new DataView(memory);
    this.#offset = offset;
  }

  number(): number {
    return this.#view.getFloat64(this.#advance(numberBytes), true);
  }

  flag(): boolean {
    return this.number() !== 0;
  }

  id(): bigint {
    return this.#view.getBigUint64(this.#advance(numberBytes), true);
  }

  bytes(): Uint8Array {
    const length = this.number();
    return new Uint8Array(this.#view.buffer, this.#advance(length), length).slice();
  }

  text(): string {
    return decoder.decode(this.bytes());
  }

  point(): Point {
    return { x: this.number(), y: this.number() };
  }

  rect(): Rect {
    return { x: this.number(), y: this.number(), width: this.number(), height: this.number() };
  }

  list<Item>(readItem: (reply: Reply) => Item): Item[] {
    return Array.from({ length: this.number() }, () => readItem(this));
  }

  optional<Value>(readValue: (reply: Reply) => Value): Value | undefined {
    return this.flag() ? readValue(this) : undefined;
  }

  #advance(count: number): number {
    this.#offset += count;
    return this.#offset - count;
  }
}

interface Exports extends WebAssembly.Exports {
  memory: WebAssembly.Memory;
  _initialize(): void;
  request_address(bytes: number): number;
  reply_address(): number;
}

/** One instance of the module, which holds one map. */
export class Bridge {
  readonly #exports: Exports;

  static async load(): Promise<Bridge> {
    const { instance } = await WebAssembly.instantiateStreaming(fetch(wasmUrl));
    return new Bridge(instance.exports as Exports);
  }

  private constructor(exports: Exports) {
    this.#exports = exports;
    exports._initialize();
  }

  call(name: string, request = new Request()): Reply {
    // Any call may grow the memory, which empties the views made before it.
    const exports = this.#exports;
    const address = exports.request_address(request.written.length) >>> 0;
    new Uint8Array(exports.memory.buffer).set(request.written, address);
    (exports[name] as () => void)();
    return new Reply(exports.memory.buffer, exports.reply_address() >>> 0);
  }
}
