import { commands, gestures } from "../../editor/commands";
import { keyLabel } from "../../editor/keys";
import { Dialog } from "../controls/dialog";

export function HelpDialog() {
  const groups = [...new Set(commands.map(({ group }) => group))];
  return (
    <Dialog title="Keys and gestures" wide>
      <div class="shortcuts">
        {groups.map((name) => (
          <section key={name}>
            <h3>{name}</h3>
            <ul>
              {commands
                .filter(({ group }) => group === name)
                .map(({ id, label, keys }) => (
                  <li key={id}>
                    {label}
                    <span class="cluster">
                      {keys.map((key) => (
                        <kbd key={key}>{keyLabel(key)}</kbd>
                      ))}
                    </span>
                  </li>
                ))}
            </ul>
          </section>
        ))}
        <section>
          <h3>Pointer</h3>
          <ul>
            {gestures.map(({ label, how }) => (
              <li key={label}>
                {label}
                <span class="muted">{how}</span>
              </li>
            ))}
          </ul>
        </section>
      </div>
    </Dialog>
  );
}
