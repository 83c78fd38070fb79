import type { ReactNode } from "react";
import { effectOf } from "../../../../../src/protocol/effect.js";
import type { Draft, SectionProps } from "../draft.js";
import { DetailList } from "./detail-list.js";
import { Lookups } from "./lookups.js";
import { RuleList } from "./rule-list.js";

/** `tools` are the workspace's, once they are read. */
export default function Rules({ form, tools }: SectionProps & { tools?: Draft[] }): ReactNode {
  const tool = form.values;
  const confirms = tool.confirm ?? effectOf(tool) === "write";
  return (
    <>
      <Part title="Records to check" about="Another tool reads each one first, such as the order.">
        <Lookups form={form} tools={tools} />
      </Part>
      <Part title="What is allowed" about="The request is sent only if every rule holds.">
        <RuleList />
      </Part>
      {(confirms || tool.confirm_details) && (
        <Part title="What the visitor approves" about="Optional. Details to check before they say yes.">
          <DetailList />
        </Part>
      )}
    </>
  );
}

function Part({ title, about, children }: { title: string; about: string; children: ReactNode }): ReactNode {
  return (
    <section className="rules-part stack" aria-label={title}>
      <div>
        <h3>{title}</h3>
        <p className="hint">{about}</p>
      </div>
      {children}
    </section>
  );
}
