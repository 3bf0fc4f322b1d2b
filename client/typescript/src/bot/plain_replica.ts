import { create } from "@bufbuild/protobuf";
import { signal } from "@preact/signals-core";
import { Emitter } from "../emitter.js";
import {
  chunkCells,
  emptyRect,
  grown,
  intersection,
  isEmpty,
  type Point,
  pointsIn,
  type Rect,
  scaled,
  union,
} from "../geometry.js";
import {
  type Checksums,
  Layer_Kind,
  type Outline,
  OutlineSchema,
  type Update,
  type Welcome,
} from "../messages.js";
import type { Answer } from "../session/outbox.js";
import type { Replica } from "../session/replica.js";
import { applyDelta, applyTileDelta, checksumOf, decodeChunk, decodeDeltas, filledChunk } from "./chunk.js";
import { Contents, cellLayerOffset, cellsOfChunk, chunksUnder, keyOf } from "./contents.js";

/** A copy of what the server has saved. It only decodes, so it shows no edit before the server does. */
export class PlainReplica implements Replica {
  /** After a reconnection it fills up apart from `contents`, which stays readable meanwhile. */
  #receiving = new Contents(create(OutlineSchema));
  /** In cells. Undefined until this connection has been given one. */
  #area?: Rect;
  #partial = false;
  #changed = emptyRect;

  contents = this.#receiving;
  /** An ack has overtaken its update, so the outline may not show the answered edits yet. */
  awaitsUpdate = false;
  readonly outline = signal<Outline>();
  readonly loaded = signal(emptyRect);
  /** A rectangle round the cells that may have changed. It comes only while the copy is whole. */
  readonly changes = new Emitter<Rect>();
  /** Follows each message from the server. */
  readonly published = new Emitter<void>();

  welcome({ outline = create(OutlineSchema) }: Welcome): void {
    this.#receiving = new Contents(outline);
    this.#area = undefined;
    this.awaitsUpdate = false;
    this.#changed = outline.bounds ?? emptyRect;
  }

  update(update: Update): boolean {
    this.awaitsUpdate = false;
    try {
      this.#apply(update);
      return true;
    } catch {
      this.#area = undefined;
      return false;
    }
  }

  differing({ entries, area }: Checksums): Point[] {
    const contents = this.#receiving;
    const { layers, bounds = emptyRect } = contents.outline;
    const chunks = intersection(area ?? emptyRect, chunksUnder(bounds));
    const theirs = new Map(
      entries.map(({ layer, position, checksum }) => [`${layer} ${keyOf(position ?? emptyRect)}`, checksum]),
    );
    const grids = layers
      .filter(({ kind }) => kind === Layer_Kind.TILES)
      .flatMap(({ id }) => [id, id + cellLayerOffset])
      .map((layer) => ({ layer, blank: checksumOf(filledChunk(contents.baseTerrain(layer))) }));
    return [...pointsIn(chunks)].filter((position) =>
      grids.some(({ layer, blank }) => {
        const chunk = contents.chunk(layer, position);
        return (chunk ? checksumOf(chunk) : blank) !== (theirs.get(`${layer} ${keyOf(position)}`) ?? blank);
      }),
    );
  }

  predict(): void {}

  withdraw(): void {}

  settle(_answers: readonly Answer[], partial: boolean): void {
    this.#partial ||= partial;
    this.awaitsUpdate ||= partial;
  }

  publish(): void {
    const loaded = this.#partial ? undefined : this.#area;
    this.outline.value = this.#receiving.outline;
    this.loaded.value = loaded ?? emptyRect;
    if (loaded) {
      const changed = this.#changed;
      this.contents = this.#receiving;
      this.#changed = emptyRect;
      if (!isEmpty(changed)) this.changes.emit(changed);
    }
    this.published.emit();
  }

  #apply(update: Update): void {
    const { revision, outline, area, chunks, deltas, tileDeltas, objects, removedObjects, partial } = update;
    const contents = this.#receiving;
    if (outline) {
      this.#touch(union(contents.outline.bounds ?? emptyRect, outline.bounds ?? emptyRect));
      contents.outline = outline;
    }
    if (area) {
      this.#area = scaled(area, chunkCells);
      contents.keepOnly(this.#area);
    }

    contents.clear(chunks.filter(({ continued }) => !continued).map(({ position }) => position ?? emptyRect));
    for (const chunk of chunks) {
      const position = chunk.position ?? emptyRect;
      for (const { layer, corners } of chunk.tiles) contents.putChunk(layer, position, decodeChunk(corners));
      for (const object of chunk.objects) contents.putObject(object);
      this.#touch(cellsOfChunk(position));
    }
    for (const delta of decodeDeltas(deltas)) {
      applyDelta(contents.chunkToChange(delta.layer, chunksUnder(delta.cells)), delta);
      this.#touch(delta.layer < cellLayerOffset ? delta.cells : grown(delta.cells, 1));
    }
    for (const { layer, position = emptyRect, tiles } of tileDeltas) {
      const changed = applyTileDelta(contents.chunkToChange(layer, position), tiles);
      const origin = cellsOfChunk(position);
      const cells = { ...changed, x: origin.x + changed.x, y: origin.y + changed.y };
      this.#touch(cells);
    }
    for (const object of objects) {
      this.#touch(contents.removeObject(object.id));
      this.#touch(contents.putObject(object));
    }
    for (const id of removedObjects) this.#touch(contents.removeObject(id));

    this.#partial = partial;
    if (!partial) contents.revision = revision;
  }

  #touch(cells: Rect): void {
    this.#changed = union(this.#changed, cells);
  }
}
