// Runs in the browser: the engine and a view of it, without the editor's panels and tools.

import { Api, type EditInit, type Notice } from "@cotile/sdk";
import { signal } from "@preact/signals";
import { MapSession } from "../../../client/web/src/engine/session.ts";
import { Camera } from "../../../client/web/src/render/camera.ts";
import { MapView } from "../../../client/web/src/render/map_view.ts";
import { Minimap } from "../../../client/web/src/render/minimap.ts";

declare global {
  var rig: Rig;
  var openRig: (token: string, map: string) => Promise<void>;
}

class Rig {
  readonly canvas = addCanvas("100vw", "100vh");
  readonly notices: Notice[] = [];
  readonly animates = signal(false);
  readonly camera: Camera;
  readonly view: MapView;

  constructor(readonly session: MapSession) {
    this.camera = new Camera(session);
    this.view = new MapView(this.canvas, session, this.camera, this.animates);
    session.notices.on((notice) => this.notices.push(notice));
  }

  addMinimap(): void {
    const canvas = addCanvas("200px", "200px");
    canvas.id = "minimap";
    new Minimap(canvas, this.session, this.camera);
  }

  /** Resolves in the next frame, after the view has drawn it. */
  frame(): Promise<number> {
    return new Promise(requestAnimationFrame);
  }

  async settle(): Promise<void> {
    do await this.frame();
    while (!this.view.settled.value);
  }

  /** Puts this map pixel at the canvas's top left. */
  async lookFrom(x: number, y: number, zoom = 1): Promise<void> {
    this.camera.setZoom(zoom);
    const { width, height } = this.camera.view.value;
    this.camera.centreOn({ x: x + width / 2, y: y + height / 2 });
    await this.settle();
  }

  stroke(terrain: string, x: number, y: number, size = 1): EditInit {
    return { action: { case: "paint", value: { terrain, size, place: { case: "cell", value: { x, y } } } } };
  }
}

function addCanvas(width: string, height: string): HTMLCanvasElement {
  const canvas = document.body.appendChild(document.createElement("canvas"));
  Object.assign(canvas.style, { position: "fixed", left: 0, top: 0, width, height });
  return canvas;
}

globalThis.openRig = async (token, map) => {
  document.body.replaceChildren();
  globalThis.rig = new Rig(await MapSession.open(new Api(document.baseURI, token), map));
  await rig.settle();
};
