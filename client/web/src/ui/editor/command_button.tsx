import type { LucideIcon } from "lucide-preact";
import { type CommandId, command } from "../../tools/commands";
import type { Editor } from "../../tools/editor";
import { keyLabel } from "../../tools/keys";
import { IconButton } from "../controls/icon_button";

export function CommandButton({ editor, id, icon }: { editor: Editor; id: CommandId; icon: LucideIcon }) {
  const { label, keys, enabled, active, run } = command(id);
  return (
    <IconButton
      icon={icon}
      label={label}
      keys={keys.map(keyLabel).join(" or ")}
      pressed={active?.(editor)}
      disabled={!enabled(editor)}
      onClick={() => run(editor)}
    />
  );
}
