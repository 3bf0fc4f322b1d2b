import { projectOf, reference } from "@cotile/sdk";
import { ImageUp, SlidersHorizontal, Trash2 } from "lucide-preact";
import { pickArt } from "../art/opening";
import { Dialog, openDialog } from "../controls/dialog";
import { MenuItem } from "../controls/menu";
import { submitAndWait, type Workspace } from "../shell/workspace";
import { type Entry, hasProperties, isArt, kindOf } from "./entries";

type Props = Workspace & { entry: Entry };

export function EntryMenuItems(props: Props) {
  const { editor, entry } = props;
  const kind = kindOf(entry);
  return (
    <>
      {isArt(entry) && <MenuItem icon={ImageUp} label="Replace art" onClick={() => pickArt(props, entry)} />}
      {hasProperties(kind) && (
        <MenuItem
          icon={SlidersHorizontal}
          label="Properties"
          onClick={() => (editor.subject.value = { kind, id: entry.id })}
        />
      )}
      <MenuItem icon={Trash2} label="Remove" onClick={() => openDialog(<RemoveDialog {...props} />)} />
    </>
  );
}

function RemoveDialog({ session, entry }: Props) {
  const kind = kindOf(entry);
  const value = { entry: { case: kind, value: reference(entry) } };
  const run = () => submitAndWait(session, { case: "removeEntry", value });
  return (
    <Dialog title={`Remove ${kind}?`} action={{ label: "Remove", danger: true, run }}>
      <p>
        <strong>{entry.name}</strong> is removed from{" "}
        {projectOf(session.name.value) ? "all of the project's maps" : "the map"}
        {kind === "prefab" ? ". Its copies stay" : ", unless it is in use"}. Undo brings it back.
      </p>
    </Dialog>
  );
}
