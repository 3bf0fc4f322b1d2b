// Calls into the WebAssembly module, as wasm/bridge.proto declares them.

import {
  create,
  type DescMethod,
  fromBinary,
  type MessageInitShape,
  type MessageShape,
  toBinary,
} from "@bufbuild/protobuf";
import { Engine } from "../gen/bridge_pb";

type Calls = typeof Engine.method;

/** Each call reads its request from the buffer, leaves its reply there, and returns the reply's length. */
type Exports = Record<keyof Calls, () => number> & {
  memory: WebAssembly.Memory;
  _initialize(): void;
  /** Returns the buffer's address. */
  resizeBuffer(bytes: number): number;
};

/** One instance of the module, which holds one map. */
export class Bridge {
  readonly #exports: Exports;

  constructor(instance: WebAssembly.Instance) {
    this.#exports = instance.exports as Exports;
    this.#exports._initialize();
  }

  /** The request may be encoded already. */
  call<Name extends keyof Calls>(
    name: Name,
    request: MessageInitShape<Calls[Name]["input"]> | Uint8Array,
  ): MessageShape<Calls[Name]["output"]> {
    const { input, output }: DescMethod = Engine.method[name];
    const encoded = request instanceof Uint8Array ? request : toBinary(input, create(input, request));
    this.#buffer(encoded.length).set(encoded);
    // It is copied, because the message's byte fields are views of it.
    const reply = this.#buffer(this.#exports[name]()).slice();
    return fromBinary(output, reply) as MessageShape<Calls[Name]["output"]>;
  }

  /** A view of the module's memory, which is valid until the next call. */
  memoryAt(address: number, length: number): Uint8ClampedArray<ArrayBuffer> {
    return new Uint8ClampedArray(this.#exports.memory.buffer, address, length);
  }

  // Any call may grow the memory, which empties the views made before it.
  #buffer(length: number): Uint8Array {
    const address = this.#exports.resizeBuffer(length) >>> 0;
    return new Uint8Array(this.#exports.memory.buffer, address, length);
  }
}
