import type { LucideIcon } from "lucide-preact";
import { type CommandId, command } from "../../editor/commands";
import type { Editor } from "../../editor/editor";
import { keyLabel } from "../../editor/keys";
import { IconButton } from "./buttons";

export function CommandButton({ editor, id, icon }: { editor: Editor; id: CommandId; icon: LucideIcon }) {
  const { label, keys, repeats, enabled, active, run } = command(id);
  return (
    <IconButton
      icon={icon}
      label={label}
      keys={keys.map(keyLabel).join(" or ")}
      pressed={active?.(editor)}
      repeats={repeats}
      disabled={!enabled(editor)}
      onClick={() => run(editor)}
    />
  );
}
