import { useSignal } from "@preact/signals";
import { Dialog } from "../controls/dialog";
import { Field, SelectField, TextField } from "../controls/fields";
import { submitAndWait, type Workspace, whenListed } from "../shell/workspace";
import { linesOf } from "../words";

const kinds = [
  [true, "A class, with fields"],
  [false, "An enum, with values to choose from"],
] as const;

export function NewTypeDialog({ session, editor }: Workspace) {
  const name = useSignal("");
  const isClass = useSignal(true);
  const values = useSignal("");

  async function add() {
    const type = { name: name.value.trim(), isClass: isClass.value, values: linesOf(values.value) };
    await submitAndWait(session, { case: "defineType", value: { type } });
    whenListed(session, "types", type.name, (id) => (editor.subject.value = { kind: "type", id }));
  }

  return (
    <Dialog title="New class or enum" action={{ label: "Add", run: add }}>
      <TextField label="Name" value={name} />
      <SelectField label="Kind" value={isClass} options={kinds} />
      {!isClass.value && (
        <Field label="Values, one on each line">
          <textarea required rows={5} onInput={(event) => (values.value = event.currentTarget.value)} />
        </Field>
      )}
    </Dialog>
  );
}
