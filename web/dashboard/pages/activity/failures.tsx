import type { ReactNode } from "react";

const SHOWN = 6;

/** The commonest failures. Choosing one finds its calls in the log. */
export function Failures({
  byCode,
  onChoose,
}: {
  byCode: Record<string, number>;
  onChoose(code: string): void;
}): ReactNode {
  const ranked = Object.entries(byCode).sort(([, one], [, other]) => other - one);
  const most = ranked[0]?.[1];
  if (!most) return <p className="activity-none hint">No call failed in this period.</p>;
  const rest = ranked.slice(SHOWN).map(([code, count]) => `${code} ${count.toLocaleString()}`);
  return (
    <div>
      {ranked.slice(0, SHOWN).map(([code, count]) => (
        <button key={code} type="button" className="activity-failure" onClick={() => onChoose(code)}>
          <code>{code}</code>
          <svg aria-hidden="true">
            <rect width={`${Math.max(1, (count / most) * 100)}%`} height="100%" rx={3} />
          </svg>
          {count.toLocaleString()}
        </button>
      ))}
      {rest.length > 0 && <p className="hint">Also {rest.join(", ")}.</p>}
    </div>
  );
}
