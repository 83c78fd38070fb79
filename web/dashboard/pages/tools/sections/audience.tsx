import { type ReactNode, useState } from "react";
import { useField, useFormScope } from "../../../form/context.js";
import { FieldGroup } from "../../../form/field.js";
import { Disclosure } from "../../../kit/page.js";
import { Notice } from "../../../kit/status.js";
import { type Access, AUDIENCES, answered, hasOwnershipRule, NO_CHECK } from "../audiences.js";
import type { Draft } from "../draft.js";
import { ForwardIdentity, OwnershipChecks } from "./ownership-checks.js";

const UNANSWERED = "Choose one. This tool uses your credential, so your API cannot tell who is asking.";
const REACHES_OTHERS = "Choose again. As it is, a verified visitor could ask for another person's record.";

interface AudienceProps {
  tool: Draft;
  /** Where the tool is in the form: nothing, or a path that ends in a dot. */
  at?: string;
  /** What the server makes of the tool as it is now. */
  applies?: Pick<Draft, "access" | "access_required">;
  /** The tools that its lookups may name. */
  others?: Draft[];
  /** For one of many tools: short answers, and a template's own checks folded away. */
  compact?: boolean;
}

/** Asks who may use a tool. The draft's `access` holds the answer, and its other fields bring that about. */
export function Audience({ tool, at = "", applies = {}, others, compact }: AudienceProps): ReactNode {
  const { form } = useFormScope();
  const field = useField<boolean>(`${at}verified_only`);
  const [first] = useState(tool.access);
  const isStated = tool.verified_only !== undefined;
  const given = tool.access ?? (isStated ? applies.access : undefined);
  // To open every record to verified visitors takes an answer of its own, which a stored tool may lack.
  const reachesOthers = given === "verified" && !tool.owner && field.errors.length + field.warnings.length > 0;
  const isUnanswered = !isStated && (applies.access_required || field.errors.length > 0);
  const answer = reachesOthers || isUnanswered ? undefined : given;
  const actual = answer && applies.access !== answer && applies.access;
  const lacksCheck = actual && answer === "own";
  const inFormWords = !isStated ? UNANSWERED : reachesOthers ? REACHES_OTHERS : undefined;
  const errors = field.errors.map((message) => inFormWords ?? message);
  const advice = reachesOthers ? [REACHES_OTHERS] : lacksCheck ? [NO_CHECK] : field.warnings;
  const warnings = errors.length > 0 ? [] : advice;
  // The checks stay in sight while the last of them is unticked.
  const [hadRule, setHadRule] = useState(false);
  if (!hadRule && hasOwnershipRule(tool, others)) setHadRule(true);
  const showsChecks = answer === "own" || hadRule;

  function choose(access: Access): void {
    for (const [name, value] of Object.entries(answered(tool, access))) form.set(at + name, value);
  }

  return (
    <>
      <FieldGroup field={{ ...field, errors, warnings }} label="Who may use this tool?" hideLabel={!compact}>
        <div className={compact ? "choices" : "choices explained"}>
          {Object.entries(AUDIENCES).map(([access, { label, about }]) => (
            <label key={access} className="choice">
              <input
                type="radio"
                name={field.control.id}
                value={access}
                checked={access === answer}
                onChange={() => choose(access as Access)}
              />
              <span>
                {label} {!compact && <span className="hint">{about}</span>}
              </span>
            </label>
          ))}
        </div>
      </FieldGroup>
      {actual && actual !== "anyone" && !lacksCheck && (
        <Notice title={`What applies: ${AUDIENCES[actual].label.toLowerCase()}`}>
          That comes from a check below, from the tool of a lookup, or from the visitor's own details in the request.
        </Notice>
      )}
      {showsChecks && compact && (
        <Disclosure summary="How it is checked" open={first !== "own"}>
          <OwnershipChecks tool={tool} at={at} others={others} />
        </Disclosure>
      )}
      {showsChecks && !compact && <OwnershipChecks tool={tool} at={at} others={others} />}
      {!showsChecks && !compact && <ForwardIdentity tool={tool} at={at} />}
    </>
  );
}
