// The first click of a double click often changes what is under the pointer, so the second would act on
// something else: the next row's button, or the map where a dialog was. A held Enter does the same.

import { distance } from "@cotile/sdk/geometry";

const actsOnce = ".button, .menu-item, .icon-button:not([data-repeats], [aria-pressed])";
const doubleClickMs = 400;
const doubleClickPixels = 4;

export function ignoreDoubleClicks() {
  let last: MouseEvent | undefined;
  const isOn = (selector: string, { target }: Event) =>
    target instanceof Element && !!target.closest(selector);
  const swallow = (event: Event) => {
    event.preventDefault();
    event.stopImmediatePropagation();
  };

  const onClick = (event: MouseEvent) => {
    if (event.detail > 1 && (last || isOn(actsOnce, event))) swallow(event);
    else last = isOn(actsOnce, event) ? event : undefined;
  };
  // The map acts on a press, which unlike a click does not say that it is the second.
  const onPress = (event: PointerEvent) => {
    const isSecond =
      last && event.timeStamp - last.timeStamp < doubleClickMs && distance(last, event) <= doubleClickPixels;
    if (isSecond && isOn(".map", event)) swallow(event);
  };
  const onKey = (event: KeyboardEvent) => {
    if (event.repeat && event.key === "Enter" && isOn(actsOnce, event)) swallow(event);
  };
  addEventListener("click", onClick, { capture: true });
  addEventListener("pointerdown", onPress, { capture: true });
  addEventListener("keydown", onKey, { capture: true });
}
