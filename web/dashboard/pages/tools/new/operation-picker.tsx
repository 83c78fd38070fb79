import { SearchX } from "lucide-react";
import { type ReactNode, useState } from "react";
import type { OpenApiImportView } from "../../../../../src/api/imports.js";
import { useLeaveGuard, whenFreeToLeave } from "../../../form/unsaved.js";
import { Button } from "../../../kit/button.js";
import { matches, SearchBox } from "../../../kit/filters.js";
import { counted } from "../../../kit/format.js";
import { Empty, Notice } from "../../../kit/status.js";
import { Table, useSlice } from "../../../kit/table.js";
import type { Draft } from "../draft.js";
import { Endpoint } from "../endpoint.js";
import { keyOf, Review, type Reviewed } from "./review.js";

type Operation = OpenApiImportView["operations"][number];

const PAGE_SIZE = 25;

export function OperationPicker({ imported, onBack }: { imported: OpenApiImportView; onBack(): void }): ReactNode {
  const [search, setSearch] = useState("");
  const [ticked, setTicked] = useState<Operation[]>([]);
  const [reviewing, setReviewing] = useState(false);
  const [reviewed, setReviewed] = useState<Reviewed>();
  useLeaveGuard(ticked.length > 0 && !reviewing);
  const found = imported.operations.filter(({ method, path, tool }) =>
    matches(search, method, path, tool?.name, tool?.description),
  );
  const { rows, paging } = useSlice(found, search, PAGE_SIZE);

  if (reviewing) {
    const notes = Object.fromEntries(ticked.map(({ tool, notes }) => [keyOf(tool as Draft), notes]));
    const unbounded = Object.fromEntries(
      ticked.map(({ tool, unbounded = [] }) => [keyOf(tool as Draft), unbounded.map(({ path }) => path)]),
    );
    const back = (values: Reviewed): void => {
      setReviewed(values);
      setReviewing(false);
    };
    return (
      <Review
        tools={ticked.map(({ tool }) => tool as Draft)}
        earlier={reviewed}
        notes={notes}
        unbounded={unbounded}
        onBack={back}
      />
    );
  }

  function choice(operation: Operation): ReactNode {
    const { method, path, tool, problem } = operation;
    const isTicked = ticked.includes(operation);
    return (
      <label className="operation">
        <input
          type="checkbox"
          disabled={!tool}
          checked={isTicked}
          onChange={() => setTicked(isTicked ? ticked.filter((other) => other !== operation) : [...ticked, operation])}
        />
        <span className="tool-cell">
          <Endpoint method={method} url={path} />
          {tool ? (
            <span className="truncate">{tool.description}</span>
          ) : (
            <span className="field-warning">{problem}</span>
          )}
        </span>
      </label>
    );
  }

  return (
    <div className="stack">
      {imported.notes.map((note) => (
        <Notice key={note}>{note}</Notice>
      ))}
      <div className="row">
        <SearchBox label="Search operations" value={search} onChange={setSearch} />
        <span className="hint" role="status">
          {counted(found.length, "operation")}
        </span>
        <Button
          small
          variant="quiet"
          onClick={() => setTicked([...new Set([...ticked, ...rows.filter(({ tool }) => tool)])])}
        >
          Tick this page
        </Button>
      </div>
      <Table
        label="Operations"
        columns={[{ header: "Operation", cell: choice }]}
        rows={rows}
        rowKey={({ method, path }) => `${method} ${path}`}
        paging={paging}
        empty={<Empty icon={SearchX} title="No operation matches" />}
      />
      <div className="save-bar">
        <div className="row">
          <span className="grow muted">{ticked.length} ticked</span>
          <Button onClick={() => whenFreeToLeave(onBack)}>Back</Button>
          <Button variant="primary" disabled={ticked.length === 0} onClick={() => setReviewing(true)}>
            Continue
          </Button>
        </div>
      </div>
    </div>
  );
}
