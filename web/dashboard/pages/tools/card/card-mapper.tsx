import "./card.css";
import { type ReactNode, useMemo, useState } from "react";
import type { TestResult } from "../../../../../src/api/tools.js";
import { parseJson } from "../../../form/parsed-fields.js";
import { withValue } from "../../../form/paths.js";
import { isUnparsed } from "../../../form/unparsed.js";
import { Button } from "../../../kit/button.js";
import { Select } from "../../../kit/filters.js";
import { toast } from "../../../kit/toast.js";
import { useCan } from "../../../session/me.js";
import type { SectionProps } from "../draft.js";
import { CardFields } from "./card-fields.js";
import { CardPreview } from "./card-preview.js";
import { type Keys, mapped, nextPlace, PLACES, type Place, pruned } from "./mapping.js";
import { SampleTree } from "./sample-tree.js";

export default function CardMapper({ form, tested }: SectionProps & { tested?: TestResult }): ReactNode {
  const { card } = form.values;
  const canEdit = useCan("agent:update");
  const [place, setPlace] = useState<Place>("title");
  const [pasted, setPasted] = useState<string>();
  // A job's card is made from its last poll.
  const fromTest = tested?.ok ? tested.exchanges.at(-1)?.response?.body : undefined;
  const text = pasted ?? fromTest ?? "";
  const sample = useMemo(() => parseJson(text, "as text"), [text]);

  function pick(keys: Keys): void {
    const next = mapped(card, place, keys);
    if (next) {
      form.set("card", next);
      setPlace(nextPlace(next, place));
    } else toast("An item comes from a list. Click a value inside one.", "danger");
  }

  function change(path: string, value: unknown): void {
    form.set("card", pruned(withValue({ badges: [], ...card }, path, value)));
  }

  return (
    <>
      {canEdit && (pasted !== undefined || !fromTest) && (
        <label className="field">
          <span className="sample-label">A sample response</span>
          <textarea
            className="input code sample-text"
            spellCheck={false}
            placeholder="Run a test, or paste JSON here. Then click its values to build the card."
            value={pasted ?? ""}
            onChange={({ target }) => setPasted(target.value || undefined)}
          />
        </label>
      )}
      {isUnparsed(sample) && <p className="field-warning">{sample.message}</p>}
      {fromTest && (
        <div className="row">
          <span className="hint">Showing {pasted === undefined ? "the last test's response" : "your sample"}.</span>
          <Button small variant="quiet" onClick={() => setPasted(pasted === undefined ? "" : undefined)}>
            {pasted === undefined ? "Paste another" : "Use the last test"}
          </Button>
        </div>
      )}
      {sample !== undefined && !isUnparsed(sample) && (
        <div className="mapper">
          <div className="stack tight">
            <div className="row">
              <span>Click a value for</span>
              <Select label="Place to fill" options={PLACES} value={place} onChange={setPlace} />
            </div>
            <SampleTree sample={sample} onPick={pick} />
          </div>
          <CardPreview card={card} sample={sample} />
        </div>
      )}
      <CardFields card={card} onChange={change} onFocus={setPlace} />
    </>
  );
}
