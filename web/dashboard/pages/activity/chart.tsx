import { type PointerEvent, type ReactNode, useState } from "react";
import type { Tone } from "../../kit/status.js";
import { axisTop, barsPath, dotsPath, linePath, type Values } from "./geometry.js";
import "./chart.css";

export interface Series {
  name: string;
  tone: Tone;
  values: Values;
}

interface ChartProps {
  title: string;
  /** Bars are stacked, the first series lowest. */
  kind: "bars" | "lines";
  /** One for each value of a series. */
  labels: string[];
  series: Series[];
  format(value: number): string;
  /** Shown over a chart that has nothing to draw. */
  empty: string;
}

/** A slider lies unseen over the plot, so that arrow keys and screen readers get each value that the pointer does. */
export function Chart({ title, kind, labels, series, format, empty }: ChartProps): ReactNode {
  const [pointed, setPointed] = useState<number>();
  const last = labels.length - 1;
  const at = Math.min(pointed ?? last, last);
  const sumOfFirst = (count: number): number[] =>
    labels.map((_, index) => series.slice(0, count).reduce((sum, { values }) => sum + (values[index] ?? 0), 0));
  const highest = Math.max(
    ...(kind === "bars" ? sumOfFirst(series.length) : series.flatMap(({ values }) => values.map(Number))),
  );
  const top = axisTop(highest);
  const readings = series.map(({ name, tone, values: { [at]: value } }) => ({
    name,
    tone,
    value: typeof value === "number" ? format(value) : "none",
  }));

  function point({ clientX, currentTarget }: PointerEvent): void {
    const { left, width } = currentTarget.getBoundingClientRect();
    setPointed(Math.max(0, Math.floor(((clientX - left) / width) * labels.length)));
  }

  return (
    <figure className="chart">
      <div className="chart-scale" aria-hidden>
        {[top, top / 2, 0].map((value) => (
          <span key={value}>{highest > 0 && format(value)}</span>
        ))}
      </div>
      <div className="chart-plot" onPointerMove={point} onPointerDown={point}>
        <svg viewBox={`0 0 ${labels.length} 1`} preserveAspectRatio="none" aria-hidden="true">
          <path className="chart-grid" d={[0, 0.5, 1].map((y) => `M0 ${y}H${labels.length}`).join("")} />
          <rect className="chart-cursor" x={at} width={1} height={1} />
          {series.map(({ name, tone, values }, order) => (
            <g key={name} data-tone={tone} strokeWidth={2}>
              {kind === "bars" ? (
                <path className="chart-bars" d={barsPath(values, sumOfFirst(order), top)} />
              ) : (
                <>
                  <path className="chart-lines" d={linePath(values, top)} />
                  <path className="chart-lines" strokeWidth={7} d={dotsPath(values, top)} />
                </>
              )}
            </g>
          ))}
        </svg>
        {highest === 0 ? (
          <p className="chart-empty hint">{empty}</p>
        ) : (
          <>
            <input
              type="range"
              aria-label={title}
              aria-valuetext={`${labels[at]}: ${readings.map(({ name, value }) => `${name} ${value}`).join(", ")}`}
              max={last}
              value={at}
              onChange={({ target }) => setPointed(target.valueAsNumber)}
            />
            <div className="chart-reading" data-side={at > last / 2 ? "left" : "right"} aria-hidden>
              <strong>{labels[at]}</strong>
              {readings.map(({ name, tone, value }) => (
                <p key={name} className="chart-key" data-tone={tone}>
                  <span className="grow">{name}</span> {value}
                </p>
              ))}
            </div>
          </>
        )}
      </div>
      <figcaption>
        <span>{labels[0]}</span>
        <span className="row">
          {series.map(({ name, tone }) => (
            <span key={name} className="chart-key" data-tone={tone}>
              {name}
            </span>
          ))}
        </span>
        <span>{labels[last]}</span>
      </figcaption>
    </figure>
  );
}
