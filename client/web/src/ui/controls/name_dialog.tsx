import { useSignal } from "@preact/signals";
import { Dialog, openDialog } from "./dialog";
import { TextField } from "./fields";

interface Props {
  title: string;
  action: string;
  name: string;
  onName: (name: string) => unknown;
}

export function NameDialog({ title, action, name: initial, onName }: Props) {
  const name = useSignal(initial);
  return (
    <Dialog title={title} action={{ label: action, run: () => onName(name.value.trim()) }}>
      <TextField label="Name" value={name} />
    </Dialog>
  );
}

/** Asks for a new name. `rename` is called only if it differs from the old one. */
export function openRename(noun: string, name: string, rename: (newName: string) => unknown) {
  const onName = (newName: string) => newName === name || rename(newName);
  openDialog(<NameDialog title={`Rename ${noun}`} action="Rename" name={name} onName={onName} />);
}

/** `wanted`, or the first of `wanted-2`, `wanted-3` and so on that nothing has. A project keeps its final slash. */
export function freeName(wanted: string, taken: readonly { name: string }[]): string {
  const names = new Set(taken.map(({ name }) => name));
  let name = wanted;
  for (let number = 2; names.has(name); ++number) name = wanted.replace(/\/?$/, `-${number}$&`);
  return name;
}
