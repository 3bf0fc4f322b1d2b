import { useSignal } from "@preact/signals";
import { ArrowDown, ArrowUp, Pencil } from "lucide-preact";
import type { ComponentChildren } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { Menu, MenuItem } from "../controls/menu";
import { openRename } from "../controls/name_dialog";

interface Item {
  id: number;
  name: string;
}

interface Props<T extends Item> {
  noun: string;
  /** Lowest first. The list shows the highest at the top. */
  items: readonly T[];
  chosen: Item | undefined;
  readOnly?: boolean;
  /** The id of the item that it is in. Items are listed under their group, and move only within it. */
  groupOf?: (item: T) => number | undefined;
  picture: (item: T) => ComponentChildren;
  menuItems: (item: T) => ComponentChildren;
  buttons?: (item: T) => ComponentChildren;
  onChoose: (item: T) => void;
  onMove: (item: T, position: number) => void;
  onRename: (item: T, name: string) => Promise<void>;
}

const indentPixels = 14;

/** Layers or terrains: chosen by a click, and reordered by dragging, from a menu, or with Alt and an arrow. */
export function StackList<T extends Item>(props: Props<T>) {
  const { noun, items, chosen, readOnly, onMove } = props;
  const dragged = useSignal<T | undefined>(undefined);
  const target = useSignal<number | undefined>(undefined);
  const list = useFocusKeptThroughReordering();

  const groupOf = (item: T) => props.groupOf?.(item) ?? 0;
  const membersOf = (group: number) => items.filter((item) => groupOf(item) === group);
  const neighbour = (item: T, step: number) => {
    const siblings = membersOf(groupOf(item));
    return siblings[siblings.indexOf(item) + step];
  };
  const moveBy = (item: T, step: number) => {
    const other = neighbour(item, step);
    if (other && !readOnly) onMove(item, items.indexOf(other));
  };
  const moveButton = (item: T, step: number) => ({
    disabled: !neighbour(item, step),
    onClick: () => moveBy(item, step),
  });
  const listed = (group: number, depth: number): { item: T; position: number; depth: number }[] =>
    membersOf(group).flatMap((item) => [
      ...listed(item.id, depth + 1),
      { item, position: items.indexOf(item), depth },
    ]);

  const rename = (item: T) => readOnly || openRename(noun, item.name, (name) => props.onRename(item, name));

  function onKeyDown(event: KeyboardEvent, item: T) {
    const step = event.altKey ? { ArrowUp: 1, ArrowDown: -1 }[event.key] : undefined;
    if (!step && event.key !== "F2") return;
    event.preventDefault();
    if (!step) rename(item);
    else moveBy(item, step);
  }

  function landing(position: number): string {
    const from = items.findIndex(({ id }) => id === dragged.value?.id);
    if (target.value !== position || from === position) return "";
    return position > from ? "lands-above" : "lands-below";
  }

  const rows = listed(0, 0).map(({ item, position, depth }) => (
    <li
      key={item.id}
      class={`row ${landing(position)}`}
      style={{ paddingLeft: `${depth * indentPixels}px` }}
      draggable={!readOnly}
      onDragStart={() => (dragged.value = item)}
      onDragEnd={() => {
        dragged.value = undefined;
        target.value = undefined;
      }}
      onDragOver={(event) => {
        if (!dragged.value || groupOf(dragged.value) !== groupOf(item)) return;
        event.preventDefault();
        target.value = position;
      }}
      onDrop={() => dragged.value && dragged.value.id !== item.id && onMove(dragged.value, position)}
    >
      <button
        type="button"
        class="row-name cluster"
        title={item.name}
        aria-current={item.id === chosen?.id}
        onClick={() => props.onChoose(item)}
        onDblClick={() => rename(item)}
        onKeyDown={(event) => onKeyDown(event, item)}
      >
        {props.picture(item)}
        <span class="truncate">{item.name}</span>
      </button>
      {!readOnly && (
        <Menu label={`Actions for ${item.name}`}>
          <MenuItem icon={Pencil} label="Rename" onClick={() => rename(item)} />
          <MenuItem icon={ArrowUp} label="Move up" {...moveButton(item, 1)} />
          <MenuItem icon={ArrowDown} label="Move down" {...moveButton(item, -1)} />
          {props.menuItems(item)}
        </Menu>
      )}
      {props.buttons?.(item)}
    </li>
  ));
  return (
    <ul ref={list} class="scrolling-list">
      {rows.reverse()}
    </ul>
  );
}

// A browser drops the focus of an element that is moved in the page.
function useFocusKeptThroughReordering() {
  const list = useRef<HTMLUListElement>(null);
  const focused = document.activeElement;
  useLayoutEffect(() => {
    if (focused instanceof HTMLElement && list.current?.contains(focused)) focused.focus();
  });
  return list;
}
