import { emptyRect, union } from "@cotile/sdk/geometry";
import {
  type Difference,
  type Difference_Field,
  type Difference_Item,
  Difference_Item_Change,
} from "@cotile/sdk/messages";
import type { Editor } from "../../editor/editor";
import { counted } from "../words";

export function isUnchanged({ corners, cells, items }: Difference): boolean {
  return corners === 0n && cells === 0n && items.length === 0;
}

/** A click on an entry goes to its place on the map. */
export function DifferenceList({ editor, difference }: { editor: Editor; difference: Difference }) {
  const { corners, cells, areas, items, abridged } = difference;
  const counts = [
    corners > 0n && counted(Number(corners), "corner"),
    cells > 0n && counted(Number(cells), "cell"),
  ].filter(Boolean);
  return (
    <>
      <ul aria-label="Differences">
        {counts.length > 0 && (
          <li class="entry">
            <button
              type="button"
              class="entry-face"
              onClick={() => editor.jumpTo(areas.reduce(union, emptyRect))}
            >
              <span class="entry-title">Terrain and tiles</span>
              <span class="muted">{counts.join(", ")}</span>
            </button>
          </li>
        )}
        {items.map((item) => (
          <ItemRow key={`${item.kind} ${item.id} ${item.name}`} editor={editor} item={item} />
        ))}
      </ul>
      {abridged && <p class="panel-note">There are more changes than are listed.</p>}
    </>
  );
}

function ItemRow({ editor, item }: { editor: Editor; item: Difference_Item }) {
  const change = Difference_Item_Change[item.change]?.toLowerCase();
  const Face = item.cells ? "button" : "div";
  return (
    <li class="entry">
      <Face class="entry-face" onClick={() => editor.jumpTo(item.cells)}>
        <span class="cluster">
          <bdi class="entry-title truncate">{item.name || item.kind}</bdi>
          <span class="muted spacer">{item.name && item.kind}</span>
          <span class={`badge ${change}`}>{change}</span>
        </span>
        {item.fields.map((field) => (
          <FieldChange key={field.name} field={field} />
        ))}
      </Face>
    </li>
  );
}

function FieldChange({ field: { name, before, after } }: { field: Difference_Field }) {
  return (
    <span class="field-change muted">
      {name}
      {before !== after && (
        <>
          : <del>{before || "none"}</del> → <ins>{after || "none"}</ins>
        </>
      )}
    </span>
  );
}
