import { type KeyboardEvent, type ReactNode, useId } from "react";

interface TabsProps<Key extends string> {
  label: string;
  /** Each tab's key, and its title. */
  tabs: Partial<Record<Key, ReactNode>>;
  value: Key;
  onChange(key: Key): void;
  /** What the chosen tab shows. */
  children: ReactNode;
}

const STEPS: Record<string, number> = { ArrowLeft: -1, ArrowRight: 1 };

export function Tabs<Key extends string>({ label, tabs, value, onChange, children }: TabsProps<Key>): ReactNode {
  const id = useId();
  const keys = (Object.keys(tabs) as Key[]).filter((key) => tabs[key]);

  function move({ key }: KeyboardEvent): void {
    const step = STEPS[key];
    const next = step && keys.at((keys.indexOf(value) + step) % keys.length);
    if (!next) return;
    onChange(next);
    document.getElementById(`${id}${next}`)?.focus();
  }

  return (
    <div className="tabs">
      <div role="tablist" aria-label={label} onKeyDown={move}>
        {keys.map((key) => (
          <button
            key={key}
            id={`${id}${key}`}
            type="button"
            role="tab"
            aria-selected={key === value}
            aria-controls={id}
            tabIndex={key === value ? 0 : -1}
            onClick={() => onChange(key)}
          >
            {tabs[key]}
          </button>
        ))}
      </div>
      <div id={id} role="tabpanel" aria-labelledby={`${id}${value}`} className="stack">
        {children}
      </div>
    </div>
  );
}
