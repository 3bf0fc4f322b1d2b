import { may } from "@cotile/sdk";
import { Member_Right, type Version } from "@cotile/sdk/messages";
import { ArchiveRestore, GitFork, Plus, Trash2 } from "lucide-preact";
import { useCallback } from "preact/hooks";
import { IconButton } from "../controls/buttons";
import { openDialog } from "../controls/dialog";
import { Menu, MenuItem } from "../controls/menu";
import { Problem } from "../controls/problem";
import { Thumbnail } from "../maps/thumbnail";
import { Panel } from "../panels/panel";
import { PageLink } from "../shell/leaving";
import { usePolled } from "../shell/loading";
import type { PanelProps } from "../shell/workspace";
import { Time } from "./time";
import {
  DeleteVersionDialog,
  ForkDialog,
  NameVersionDialog,
  RestoreDialog,
  versionAddress,
} from "./version_dialogs";

const pollMs = 2_000;

export function VersionsPanel(props: PanelProps) {
  const { session, editor } = props;
  // Naming or deleting a version is no edit, so the map's revision does not tell of it.
  const { value: versions, error, reload } = usePolled(() => session.history.versions(), pollMs);
  const add = () =>
    openDialog(<NameVersionDialog session={session} taken={versions ?? []} onNamed={reload} />);
  const actions = editor.canEdit.value && <IconButton icon={Plus} label="Name this version" onClick={add} />;
  return (
    <Panel title="Versions" actions={actions}>
      <Problem of={error} />
      {versions?.length === 0 && (
        <p class="panel-note">
          None yet. A version keeps the map as it is now, to look at, restore or fork later.
        </p>
      )}
      <ul>
        {versions?.map((version) => (
          <VersionRow
            key={`${version.createdMs} ${version.name}`}
            {...props}
            version={version}
            onDeleted={reload}
          />
        ))}
      </ul>
    </Panel>
  );
}

interface RowProps extends PanelProps {
  version: Version;
  onDeleted: () => unknown;
}

function VersionRow({ session, member, version, onDeleted }: RowProps) {
  const { name, authorName, createdMs } = version;
  const loadThumbnail = useCallback(() => session.history.thumbnail(name), [session, name]);
  const subject = { session, version };
  const restore = () => openDialog(<RestoreDialog {...subject} />);
  const fork = () => openDialog(<ForkDialog {...subject} />);
  const remove = () => openDialog(<DeleteVersionDialog {...subject} onDeleted={onDeleted} />);
  const shown = name === session.namedVersion;
  return (
    <li class="row version">
      <PageLink href={versionAddress(session, name)} title={`View ${name}`} aria-current={shown}>
        <Thumbnail load={loadThumbnail} />
        <span class="entry-title truncate">{name}</span>
        <span class="muted truncate">
          <Time ms={createdMs} /> · <bdi>{authorName}</bdi>
        </span>
      </PageLink>
      {may(member, Member_Right.EDIT) && (
        <Menu label={`Actions for ${name}`}>
          <MenuItem icon={ArchiveRestore} label="Restore" onClick={restore} />
          {may(member, Member_Right.CREATE_MAPS) && (
            <MenuItem icon={GitFork} label="Fork into a new map" onClick={fork} />
          )}
          {may(member, Member_Right.DELETE_MAPS) && !shown && (
            <MenuItem icon={Trash2} label="Delete" onClick={remove} />
          )}
        </Menu>
      )}
    </li>
  );
}
