import type { Rect } from "@cotile/sdk/geometry";
import { Sheet_Kind } from "@cotile/sdk/messages";

/** A part of a tile of size 1, and the bit of a mask that it stands for. A cell's middle has none. */
export interface Slot extends Rect {
  readonly bit: number;
}

function grid(side: number, bits: number[]): Slot[] {
  const length = 1 / side;
  return bits.map((bit, index) => {
    return {
      x: (index % side) * length,
      y: Math.floor(index / side) * length,
      width: length,
      height: length,
      bit,
    };
  });
}

const blobSlots = grid(3, [128, 1, 2, 64, 0, 4, 32, 16, 8]);

export const slots = {
  [Sheet_Kind.CORNER]: grid(2, [1, 2, 4, 8]),
  [Sheet_Kind.BLOB]: blobSlots,
  [Sheet_Kind.EDGE]: blobSlots.filter((_, index) => index % 2 === 1 || index === 4),
};

export function covers(mask: number, { bit }: Slot): boolean {
  return (mask & bit) === bit;
}

/** Shows where a tile with this mask has the terrain. */
export function ShapeKey({ kind, mask }: { kind: Sheet_Kind; mask: number }) {
  return (
    <svg class="shape-key" viewBox="0 0 1 1" aria-hidden="true">
      {slots[kind].map((slot) => {
        const { bit, ...rect } = slot;
        return <rect key={bit} class={covers(mask, slot) ? "set" : undefined} {...rect} />;
      })}
    </svg>
  );
}
