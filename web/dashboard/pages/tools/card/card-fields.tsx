import { Tags } from "lucide-react";
import { type ReactNode, useState } from "react";
import { useField } from "../../../form/context.js";
import { Field, IssuesAt } from "../../../form/field.js";
import { TextField } from "../../../form/fields.js";
import { IconButton } from "../../../kit/button.js";
import { Select } from "../../../kit/filters.js";
import { Disclosure } from "../../../kit/page.js";
import type { Draft } from "../draft.js";
import { LabelsField } from "./labels-field.js";
import { type CardValue, PLACES, type Place } from "./mapping.js";

export const FORMATS = {
  "": "As it is",
  money: "Money",
  money_minor: "Money, in cents",
  date: "Date",
  datetime: "Date and time",
};

interface CardFieldsProps {
  card: Draft["card"];
  onChange(path: string, value: unknown): void;
  onFocus(place: Place): void;
}

export function CardFields({ card, onChange, onFocus }: CardFieldsProps): ReactNode {
  const field = (place: Place, path: string = place, label = PLACES[place]): ReactNode => (
    <ValueField
      key={path}
      path={path}
      label={label}
      onChange={(value) => onChange(path, value)}
      onFocus={() => onFocus(place)}
    />
  );
  const places = Object.keys(PLACES) as Place[];
  return (
    <>
      <div className="card-fields">
        {field("title")}
        {field("subtitle")}
        {field("metric.value")}
        {card?.metric && (
          <TextField
            name="card.metric.label"
            label="Figure's caption"
            placeholder="Total"
            onChange={(text) => onChange("metric.label", text)}
          />
        )}
        {[...(card?.badges ?? []), undefined].map((_, index) =>
          field("badges", `badges.${index}`, `Badge ${index + 1}`),
        )}
        {field("link")}
        {field("image")}
      </div>
      <Disclosure summary="A list on the card" open={Boolean(card?.items)}>
        <div className="card-fields">
          <TextField
            name="card.items.path"
            label="Path to the list"
            code
            placeholder="Blank if the response is the list"
            onChange={(text) => onChange("items.path", text)}
          />
          {places.filter((place) => place.startsWith("items.")).map((place) => field(place))}
        </div>
      </Disclosure>
      <IssuesAt name="card" />
    </>
  );
}

interface ValueFieldProps {
  path: string;
  label: string;
  onChange(value: CardValue): void;
  onFocus(): void;
}

function ValueField({ path, label, onChange, onFocus }: ValueFieldProps): ReactNode {
  const field = useField<CardValue>(`card.${path}`);
  const value = typeof field.value === "object" ? field.value : { path: field.value ?? "" };
  const words = value.text ?? value.path ?? "";
  // Both outlast a value that is empty while it is typed anew.
  const [wasFixed, setWasFixed] = useState(false);
  const [wantsLabels, setWantsLabels] = useState(false);
  const isFixed = words ? value.text !== undefined : wasFixed;
  const isAddress = /(?:link|image)$/.test(path);
  const showsLabels = Boolean(value.path) && (wantsLabels || value.labels !== undefined);

  function change(part: Partial<typeof value>, fixed = isFixed): void {
    const { text: _, ...next } = { ...value, path: words, ...part };
    setWasFixed(fixed);
    if (fixed) onChange({ text: next.path });
    else if (next.path && next.format) onChange(next);
    else onChange(next.path && next.labels ? { path: next.path, labels: next.labels } : next.path);
  }

  return (
    <Field field={field} label={label}>
      <div className="input-group">
        <input
          className={isFixed ? "input" : "input code"}
          autoComplete="off"
          spellCheck={isFixed}
          placeholder={path === "title" ? "A path, or fixed text" : undefined}
          value={words}
          onFocus={onFocus}
          onChange={({ target }) => change({ path: target.value })}
          {...field.control}
        />
        {(words || isFixed) && (!isAddress || isFixed) && (
          <Select
            label={`${label} format`}
            options={{ ...FORMATS, text: "Fixed text" }}
            value={isFixed ? "text" : (value.format ?? "")}
            onChange={(format) => change({ format }, format === "text")}
          />
        )}
        {value.format?.startsWith("money") && (
          <input
            className="input code currency"
            aria-label={`${label} currency`}
            placeholder="EUR, or a path"
            value={value.currency ?? ""}
            onChange={({ target }) => change({ currency: target.value })}
          />
        )}
        {value.path && !isAddress && !showsLabels && (
          <IconButton icon={Tags} label={`Add labels to ${label}`} onClick={() => setWantsLabels(true)} />
        )}
      </div>
      {showsLabels && (
        <LabelsField
          label={`${label} labels`}
          labels={value.labels}
          onChange={(labels) => {
            setWantsLabels(true);
            change({ labels });
          }}
        />
      )}
    </Field>
  );
}
