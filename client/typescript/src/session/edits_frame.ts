import { BinaryWriter, WireType } from "@bufbuild/protobuf/wire";
import * as v1 from "../messages.js";

/** A larger edit goes in a frame of its own. */
const frameBytesMax = 2 ** 16;
const useBytesMax = 13;

/** Builds one ClientMessage of edits. It is a Pack if any of them is a dab. */
export class EditsFrame {
  readonly #edits = new BinaryWriter();
  readonly #dabs = new Map<Uint8Array, number>();
  readonly #uses: number[] = [];
  #listed = 0;
  #bytes = 0;

  /** `numbers` is an encoded Edits message without edits. */
  constructor(numbers: Uint8Array) {
    this.#edits.raw(numbers);
  }

  /** Returns false if the edit does not fit. The first always does. */
  add({ encoded, x, y }: { encoded: Uint8Array; x?: number; y?: number }): boolean {
    if (this.#bytes > 0 && this.#bytes + useBytesMax + encoded.length > frameBytesMax) return false;
    const isDab = x !== undefined;
    let index = isDab ? this.#dabs.get(encoded) : undefined;
    if (index === undefined) {
      index = this.#listed++;
      this.#edits.raw(encoded);
      this.#bytes += encoded.length;
      if (isDab) this.#dabs.set(encoded, index);
    }
    this.#uses.push(index, x ?? 0, y ?? 0);
    this.#bytes += useBytesMax;
    return true;
  }

  finish(): Uint8Array<ArrayBuffer> {
    const { edits, pack } = v1.ClientMessageSchema.field;
    const frame = new BinaryWriter();
    const start = (field: { number: number }) => frame.tag(field.number, WireType.LengthDelimited);
    if (this.#dabs.size === 0) return start(edits).bytes(this.#edits.finish()).finish();

    start(pack).fork();
    start(v1.PackSchema.field.edits).bytes(this.#edits.finish());
    start(v1.PackSchema.field.uses).bytes(packedSint32s(this.#uses));
    return frame.join().finish();
  }
}

/** BinaryWriter takes several times as long for each number. */
function packedSint32s(numbers: readonly number[]): Uint8Array {
  const bytes = new Uint8Array(5 * numbers.length);
  let length = 0;
  for (const number of numbers) {
    let rest = ((number << 1) ^ (number >> 31)) >>> 0;
    for (; rest > 0x7f; rest >>>= 7) bytes[length++] = rest | 0x80;
    bytes[length++] = rest;
  }
  return bytes.subarray(0, length);
}
