import { connect, type OpenMap, RefusalCode, RefusalError } from "@cotile/sdk";
import Phaser from "phaser";
import { fetchLevel } from "./level.ts";
import { WalkScene } from "./scene.ts";

const reloadPauseMs = 200;
/** It covers any map, however the team resizes it. */
const everywhere = { x: -(2 ** 20), y: -(2 ** 20), width: 2 ** 21, height: 2 ** 21 };

const form = document.querySelector("form") as HTMLFormElement;
const status = document.querySelector("p") as HTMLElement;

/** One export at a time: the changes that come during one are all in the next. */
async function follow(map: OpenMap, scene: WalkScene): Promise<void> {
  let stale = true;
  await map.watch(everywhere, () => {
    stale = true;
  });

  let ended: Error | undefined;
  map.closed().catch((error: Error) => {
    ended = error;
  });

  while (!ended) {
    if (stale) {
      stale = false;
      try {
        scene.show(await fetchLevel(map));
        status.textContent = `Walk with the arrow keys. "${map.name}" changes as the team edits it.`;
      } catch (error) {
        stale ||= error instanceof RefusalError && error.code === RefusalCode.UNAVAILABLE;
        status.textContent = (error as Error).message;
      }
    }
    await new Promise((resolve) => setTimeout(resolve, reloadPauseMs));
  }
  throw ended;
}

async function play(fields: FormData): Promise<void> {
  const text = (key: string) => String(fields.get(key)).trim();
  const map = await connect(text("map"), {
    server: text("server"),
    token: text("token"),
    patienceMs: Number.POSITIVE_INFINITY,
  });
  const scene = new WalkScene();
  new Phaser.Game({
    width: 960,
    height: 640,
    pixelArt: true,
    banner: false,
    audio: { noAudio: true },
    scene,
  });
  form.remove();
  await follow(map, scene);
}

form.addEventListener("submit", (event) => {
  event.preventDefault();
  play(new FormData(form)).catch((error: Error) => {
    status.textContent = error.message;
  });
});
