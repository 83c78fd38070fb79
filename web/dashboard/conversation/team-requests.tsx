import { Check, LoaderCircle, X } from "lucide-react";
import { Fragment, type MouseEvent, type ReactNode, useEffect, useId, useState } from "react";
import type { Message } from "../../../src/api/messages.js";
import type { RequestOutcome, RequestStatus, TeamRequestView } from "../../../src/api/team-requests.js";
import { api, path } from "../api/client.js";
import { refresh, useAction, useAll } from "../api/queries.js";
import { Button } from "../kit/button.js";
import { Time } from "../kit/format.js";
import { Disclosure } from "../kit/page.js";
import { Notice, type Tone } from "../kit/status.js";
import { RuleText } from "../rules/verdicts.js";
import { visitorName } from "./names.js";
import type { Thread } from "./thread.js";

const STATUS_WORDS: Record<Exclude<RequestStatus, "waiting">, string> = {
  approved: "Approved",
  declined: "Declined",
  lapsed: "Lapsed, because nobody decided in time",
  cancelled: "Cancelled",
  replaced: "Replaced by a newer request",
};

const OUTCOME_WORDS: Record<RequestOutcome, [Tone, string]> = {
  sent: ["success", "Sent"],
  refused: ["warning", "Refused when it was checked again"],
  changed: ["warning", "Not sent, because something changed"],
  failed: ["warning", "Failed"],
  unknown: ["warning", "Outcome unknown"],
};

/** A conversation's requests for the team. They are read again with each message about one. */
export function useTeamRequests(conversationId: string, { messages }: Thread): TeamRequestView[] {
  const at = path`/conversations/${conversationId}/team-requests`;
  const latest = messages.findLast(({ team_request }) => team_request)?.seq;
  useEffect(() => {
    if (latest) void Promise.all([refresh(at), refresh("/team-requests")]);
  }, [at, latest]);
  return useAll<TeamRequestView>(at).data ?? [];
}

/** Two labels can be the same, so these are pairs and not an object. */
function Lines({ lines }: { lines: [string, ReactNode][] }): ReactNode {
  return (
    <dl className="facts">
      {lines.map(([label, value], index) => (
        <Fragment key={index}>
          <dt>{label}</dt>
          <dd>{value}</dd>
        </Fragment>
      ))}
    </dl>
  );
}

/** All that an approval is for. */
function Terms({ request }: { request: TeamRequestView }): ReactNode {
  const { visitor, tool, revision, details, rules, values } = request;
  const sent = Object.entries({ ...request.arguments, ...values }).map(([name, value]) => (
    <div key={name}>
      <code>
        {name}: {JSON.stringify(value)}
      </code>
      {Object.hasOwn(values, name) && <span className="hint"> worked out by code</span>}
    </div>
  ));
  const broken = rules.map(({ index, require, message }) => (
    <div key={index}>
      <RuleText require={require} />
      {message && (
        <p className="hint" dir="auto">
          {message}
        </p>
      )}
    </div>
  ));
  const lines: [string, ReactNode][] = details.map(({ label, value }) => [label, <bdi key={label}>{value}</bdi>]);
  lines.push([rules.length > 1 ? "Rules not met" : "Rule not met", broken]);
  if (sent.length > 0) lines.push(["Arguments", sent]);
  lines.push([
    "Asked by",
    <bdi key="by">{`${visitorName(visitor)}, ${visitor?.verified ? "verified" : "not verified"}`}</bdi>,
  ]);
  lines.push(["Tool", `${tool}, revision ${revision}`]);
  return <Lines lines={lines} />;
}

function Waiting({ request }: { request: TeamRequestView }): ReactNode {
  const { id, title, status, decided_by, lapses_at, tool_changed } = request;
  const heading = useId();
  const [note, setNote] = useState("");
  const decide = useAction((action: "approve" | "decline") =>
    api("POST", path`/team-requests/${id}/${action}`, { body: { note } }),
  );
  // The second half of a double click could land on the request that has moved into this one's place.
  const press = (action: "approve" | "decline") => (event: MouseEvent) => event.detail < 2 && decide.run(action);
  return (
    <section className="team-request stack tight" aria-labelledby={heading}>
      <div className="row">
        <h3 id={heading}>
          Needs approval: <bdi>{title}</bdi>
        </h3>
        {status === "waiting" && (
          <span className="hint">
            Lapses <Time at={lapses_at} exact />
          </span>
        )}
      </div>
      {status === "waiting" && tool_changed && (
        <Notice tone="warning" title="This request can no longer be sent">
          Its tool was edited, paused or deleted after the visitor said yes. They have to ask or confirm again.
        </Notice>
      )}
      <Terms request={request} />
      {status === "waiting" ? (
        <div className="row">
          <input
            className="input"
            aria-label="Note to the visitor (optional)"
            placeholder="Note to the visitor (optional)"
            value={note}
            onChange={({ target }) => setNote(target.value)}
          />
          <Button variant="primary" icon={Check} busy={decide.busy} onClick={press("approve")}>
            {tool_changed ? "Ask the visitor again" : "Approve and send"}
          </Button>
          <Button icon={X} disabled={decide.busy} onClick={press("decline")}>
            Decline
          </Button>
        </div>
      ) : (
        <p className="row hint" role="status">
          <LoaderCircle className="spin" />
          Approved by {decided_by}. Checking and sending…
        </p>
      )}
    </section>
  );
}

function isUnderWay({ status, outcome }: TeamRequestView): boolean {
  return status === "waiting" || (status === "approved" && outcome === null);
}

/** The requests that a member can decide, or has just approved. */
export function WaitingRequests({ requests }: { requests: TeamRequestView[] }): ReactNode {
  const open = requests.filter(isUnderWay);
  if (open.length === 0) return null;
  return (
    <div className="team-requests">
      {open.map((request) => (
        <Waiting key={request.id} request={request} />
      ))}
    </div>
  );
}

/** Under the message that tells the visitor how a request ended: who decided, and what came of it. */
export function requestNote({ team_request, follow_up }: Message, requests: TeamRequestView[]): ReactNode {
  const request = requests.find(({ id }) => id === team_request);
  if (!request || request.status === "waiting" || isUnderWay(request)) return undefined;
  const { status, decided_by, outcome, problem, idempotency_key } = request;
  // A replaced request ends without a message, so its note stands under the one that began it.
  if (!follow_up && status !== "replaced") return undefined;
  const [tone, words] = outcome ? OUTCOME_WORDS[outcome] : [];
  const decision = STATUS_WORDS[status] + (decided_by && status !== "cancelled" ? ` by ${decided_by}` : "");
  return (
    <div key="decision" className="team-decision">
      <Notice tone={tone} title={words ? `${decision}. ${words}` : decision}>
        {problem && <p>{problem}</p>}
        {outcome === "unknown" && idempotency_key && (
          <p>
            Idempotency-Key <code>{idempotency_key}</code>
          </p>
        )}
        <Disclosure summary="The request">
          <Terms request={request} />
        </Disclosure>
      </Notice>
    </div>
  );
}
