import { may } from "@cotile/sdk";
import { Member_Right } from "@cotile/sdk/messages";
import { effect } from "@preact/signals";
import { UserPlus } from "lucide-preact";
import { useEffect, useLayoutEffect, useRef } from "preact/hooks";
import type { MapSession } from "../../engine/session";
import { Button } from "../controls/buttons";
import { copyFrom } from "../controls/copying";
import { Dialog, openDialog } from "../controls/dialog";
import { Field } from "../controls/fields";
import { toast } from "../controls/toasts";
import { PeopleDialog } from "../people/people_dialog";
import { type Place, placeInAddress, showMapInAddress, showPlaceInAddress } from "../shell/address";
import type { Workspace } from "../shell/workspace";

// Browsers limit how often the address may change, so it waits for the view to rest.
const restMs = 300;

function placeInView({ session, camera, editor }: Omit<Workspace, "layout">): Place {
  const thread = editor.comments.openThread.value?.id;
  return { ...session.map.spotOf(camera.centre.value), zoom: camera.zoom.value, thread };
}

/** Keeps the address pointing at the map and the view, and goes to the place that a link names. */
export function useCurrentAddress({ session, camera, editor }: Workspace) {
  useEffect(() => session.name.subscribe(showMapInAddress), [session]);

  useEffect(
    () =>
      effect(() => {
        const timer = setTimeout(showPlaceInAddress, restMs, placeInView({ session, camera, editor }));
        return () => clearTimeout(timer);
      }),
    [session, camera, editor],
  );

  useLayoutEffect(() => {
    const goToPlace = () => {
      const place = placeInAddress();
      if (place) camera.centreOnSpot(place);
      if (place?.zoom) camera.setZoom(place.zoom);
      if (place?.thread) editor.comments.open(place.thread);
    };
    goToPlace();
    addEventListener("hashchange", goToPlace);
    return () => removeEventListener("hashchange", goToPlace);
  }, [camera, editor]);
}

export function share(props: Workspace) {
  showPlaceInAddress(placeInView(props));
  openDialog(<ShareDialog link={location.href} session={props.session} />);
}

function ShareDialog({ link, session }: { link: string; session: MapSession }) {
  const member = session.member.value;
  const invite = () => member && openDialog(<PeopleDialog admin={member} map={session.name.value} />);
  const input = useRef<HTMLInputElement>(null);
  const copy = () => {
    copyFrom(input.current);
    toast("notice", "Link copied.");
  };
  return (
    <Dialog title="Share" action={{ label: "Copy link", run: copy }}>
      <Field label="Link to this view">
        <input ref={input} readOnly value={link} />
      </Field>
      <p class="muted">It opens the map at this place and zoom for any member. It signs nobody in.</p>
      {may(member, Member_Right.MANAGE_MEMBERS) && (
        <Button icon={UserPlus} label="Invite people" onClick={invite} />
      )}
    </Dialog>
  );
}
