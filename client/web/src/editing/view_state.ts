import type { Layer } from "@cotile/sdk/messages";
import { computed, effect, signal, untracked } from "@preact/signals";
import type { MapSession } from "../engine/session";
import { recall, remember } from "../engine/storage";

/** For each layer whose eye has been clicked, whether it shows. The others show unless the game hides them. */
type Eyes = ReadonlyMap<number, boolean>;

/** What one person has chosen to see. It never reaches the server. */
export class ViewState {
  readonly grid = signal(false);
  readonly names = signal(true);
  readonly collision = signal(false);
  readonly hiddenObjects = signal(false);
  readonly animation = signal(!matchMedia("(prefers-reduced-motion)").matches);
  private readonly eyes = signal<Eyes>(new Map());

  readonly isChanged = computed(() => this.eyes.value.size > 0);

  constructor(private readonly session: MapSession) {
    // The map's epoch comes with its first outline.
    const hasOutline = computed(() => session.outline.value !== undefined);
    hasOutline.subscribe((has) => has && this.start());
  }

  shows(layer: Layer): boolean {
    return this.eyes.value.get(layer.id) ?? !layer.hidden;
  }

  toggle(layer: Layer) {
    this.setEyes(new Map(this.eyes.value).set(layer.id, !this.shows(layer)));
  }

  /** Shows only this layer, with the groups round it and the layers in it. */
  solo(layer: Layer) {
    const isRelated = (other: Layer) => this.isWithin(layer, other) || this.isWithin(other, layer);
    this.setEyes(new Map(this.layers.map((other) => [other.id, isRelated(other)])));
  }

  /** Shows the layer and the groups round it. */
  reveal(layer: Layer) {
    const round = this.layers.filter((other) => this.isWithin(layer, other));
    this.setEyes(new Map([...this.eyes.value, ...round.map(({ id }) => [id, true] as const)]));
  }

  /** Goes back to what the game shows. */
  reset() {
    this.setEyes(new Map());
  }

  /** True for the group itself too. */
  isWithin(layer: Layer, group: Layer): boolean {
    const parent = this.layers.find(({ id }) => id === layer.style?.group);
    return layer.id === group.id || (!!parent && this.isWithin(parent, group));
  }

  /** Keeps a session showing what has been chosen. Returns the function that stops that. */
  applyTo({ replica }: MapSession): () => void {
    return effect(() => {
      const layersWith = (shown: boolean) =>
        [...this.eyes.value].flatMap(([id, eye]) => (eye === shown ? id : []));
      const view = {
        shownLayers: layersWith(true),
        hiddenLayers: layersWith(false),
        hiddenObjects: this.hiddenObjects.value,
      };
      untracked(() => replica.setView(view));
    });
  }

  private get layers(): readonly Layer[] {
    return this.session.outline.value?.layers ?? [];
  }

  private get storageKey(): string {
    return `cotile.eyes.${this.session.epoch}`;
  }

  private start() {
    this.eyes.value = new Map(JSON.parse(recall(this.storageKey) ?? "[]"));
    this.applyTo(this.session);
  }

  private setEyes(eyes: Eyes) {
    this.eyes.value = eyes;
    remember(this.storageKey, JSON.stringify([...eyes]));
  }
}
