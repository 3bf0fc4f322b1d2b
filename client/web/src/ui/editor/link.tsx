import { effect } from "@preact/signals";
import { useEffect, useLayoutEffect, useRef } from "preact/hooks";
import { Dialog, openDialog } from "../controls/dialog";
import { Field } from "../controls/fields";
import { toast } from "../controls/toasts";
import { type Place, placeInAddress, showMapInAddress, showPlaceInAddress } from "../shell/address";
import type { Workspace } from "./workspace";

// Browsers limit how often the address may change, so it waits for the view to rest.
const restMs = 300;

function placeInView({ session, camera }: Pick<Workspace, "session" | "camera">): Place {
  return { ...session.map.spotOf(camera.centre.value), zoom: camera.zoom.value };
}

/** Keeps the address pointing at the map and the view, and goes to the place that a link names. */
export function useCurrentAddress({ session, camera }: Workspace) {
  useEffect(() => session.name.subscribe(showMapInAddress), [session]);

  useEffect(
    () =>
      effect(() => {
        const timer = setTimeout(showPlaceInAddress, restMs, placeInView({ session, camera }));
        return () => clearTimeout(timer);
      }),
    [session, camera],
  );

  useLayoutEffect(() => {
    const goToPlace = () => {
      const place = placeInAddress();
      if (place) camera.centreOnSpot(place);
      if (place?.zoom) camera.setZoom(place.zoom);
    };
    goToPlace();
    addEventListener("hashchange", goToPlace);
    return () => removeEventListener("hashchange", goToPlace);
  }, [camera]);
}

export function share(workspace: Workspace) {
  showPlaceInAddress(placeInView(workspace));
  openDialog(<ShareDialog link={location.href} />);
}

function ShareDialog({ link }: { link: string }) {
  const input = useRef<HTMLInputElement>(null);
  const copy = () => {
    input.current?.select();
    // navigator.clipboard does not exist over plain http.
    if (!document.execCommand("copy"))
      throw new Error("The browser would not copy. Copy the selected link by hand.");
    toast("notice", "Link copied.");
  };
  return (
    <Dialog title="Share" action={{ label: "Copy link", run: copy }}>
      <Field label="Link to this view">
        <input ref={input} readOnly value={link} />
      </Field>
      <p class="muted">
        It opens the map at this place and zoom for any member. It does not hold your token.
      </p>
    </Dialog>
  );
}
