import { ArrowDown, ArrowUp } from "lucide-react";
import { type ReactNode, useState } from "react";
import { useFormScope } from "../../../form/context.js";
import { valueAt } from "../../../form/paths.js";
import { IconButton } from "../../../kit/button.js";

export interface Row<Item> {
  item: Item;
  /** Its path in the form. */
  at: string;
  title: string;
  /** Stays with the item when it moves, and so do the focus and what its fields remember. */
  key: number;
  isNew: boolean;
  arrows: ReactNode;
  remove(): void;
}

/** The items of a list whose order matters, such as `rules`. An emptied list is absent. */
export function useRows<Item>(name: string, noun: string): { rows: Row<Item>[]; add(item: unknown): void } {
  const { form } = useFormScope();
  const items = (valueAt(form.values, name) ?? []) as Item[];
  const [{ order, added }, setState] = useState<{ order: number[]; added?: number }>({ order: [] });
  const unused = Math.max(-1, ...order) + 1;
  const keys = items.map((_, index) => order[index] ?? unused + index);

  function arrange(places: number[]): void {
    setState({ order: places.flatMap((place) => keys[place] ?? []) });
    form.set(name, places.length > 0 ? places.map((place) => items[place]) : undefined);
  }

  const places = [...items.keys()];
  const rows = items.map((item, index): Row<Item> => {
    const title = `${noun} ${index + 1}`;
    const key = keys[index] ?? index;
    const arrow = (to: number): ReactNode => (
      <IconButton
        icon={to < index ? ArrowUp : ArrowDown}
        label={`Move ${title.toLowerCase()} ${to < index ? "up" : "down"}`}
        disabled={to < 0 || to === items.length}
        onClick={() => arrange(places.with(index, to).with(to, index))}
      />
    );
    const arrows = items.length > 1 && (
      <>
        {arrow(index - 1)}
        {arrow(index + 1)}
      </>
    );
    const remove = (): void => arrange(places.toSpliced(index, 1));
    return { item, at: `${name}.${index}`, title, key, isNew: key === added, arrows, remove };
  });

  function add(item: unknown): void {
    const key = Math.max(-1, ...keys) + 1;
    setState({ order: [...keys, key], added: key });
    form.set(name, [...items, item]);
  }
  return { rows, add };
}
