import { useSignal } from "@preact/signals";
import { X } from "lucide-preact";
import { keyLabel } from "../../editor/keys";
import { recall, remember } from "../../engine/storage";
import { Button, IconButton } from "../controls/buttons";
import type { Workspace } from "../shell/workspace";

const storageKey = "cotile.hinted";

function hintsFor(canEdit: boolean): string[] {
  const hasMouse = matchMedia("(pointer: fine)").matches;
  const moving = hasMouse
    ? "Hold Space and drag to pan, and turn the wheel to zoom."
    : "Use two fingers to pan and to zoom.";
  const finding = `${hasMouse ? `Press ${keyLabel("Mod+K")}` : "Tap the magnifier"} to find any action, map or object.`;
  if (!canEdit)
    return [moving, "Under Comments you can pin a remark to any spot, for the whole team to see.", finding];
  return [
    "Choose a terrain or some tiles, and drag on the map. Each stroke is saved at once, and your team sees it live.",
    moving,
    "Undo takes back only your own work. History shows who did what.",
    finding,
  ];
}

/** A few hints on a first visit, until they are dismissed. */
export function Hints({ editor }: Workspace) {
  const index = useSignal(recall(storageKey) ? -1 : 0);
  const hints = hintsFor(editor.canEdit.value);
  const hint = hints[index.value];
  if (!hint) return null;
  const isLast = index.value === hints.length - 1;
  const dismiss = () => {
    index.value = -1;
    remember(storageKey, "yes");
  };
  return (
    <section class="hints floating stack" aria-label="Hints">
      <div class="cluster">
        <h2 class="muted spacer">
          Hint {index.value + 1} of {hints.length}
        </h2>
        <IconButton icon={X} label="Dismiss the hints" onClick={dismiss} />
      </div>
      <p aria-live="polite">{hint}</p>
      <Button label={isLast ? "Got it" : "Next"} onClick={isLast ? dismiss : () => index.value++} />
    </section>
  );
}
