import { type ReactNode, useState } from "react";
import type { TestResult, ToolFindings } from "../../../../../src/api/tools.js";
import { CardMapper } from "../card/card-mapper.js";
import type { SectionProps } from "../draft.js";
import { Access } from "./access.js";
import { Audience } from "./audience.js";
import { Authentication } from "./authentication.js";
import { Basics } from "./basics.js";
import { Parameters } from "./parameters.js";
import { Responses } from "./responses.js";

export function Sections({
  form,
  tested,
  linted,
}: SectionProps & { tested?: TestResult; linted?: ToolFindings }): ReactNode {
  const { job, response_path, response_fields, card, channels, agent, scope, pinned } = form.values;
  return (
    <>
      <Section number={1} title="Basics" about="What the tool is for, and where it calls." open>
        <Basics form={form} />
      </Section>
      <Section number={2} title="Authentication" about="How your API knows that the call comes from here." open>
        <Authentication form={form} />
      </Section>
      <Section
        number={3}
        title="What the agent needs"
        about="The values that it takes from the conversation, or asks for."
        open
      >
        <Parameters form={form} />
      </Section>
      <Section number={4} title="Who may use this tool?" about="Whose records it can reach." open>
        <Audience tool={form.values} applies={linted} />
      </Section>
      <Section
        number={5}
        title="How the API responds"
        about="Optional. Jobs, the part that matters, and languages."
        open={job ?? response_path ?? response_fields}
      >
        <Responses form={form} />
      </Section>
      <Section
        number={6}
        title="Card"
        about="Optional. Show the result as a card, straight from your data."
        open={card}
      >
        <CardMapper form={form} tested={tested} />
      </Section>
      <Section
        number={7}
        title="Access and channels"
        about="Optional. Where it is offered, and its limits."
        open={pinned || channels || agent || scope === "screen"}
      >
        <Access form={form} />
      </Section>
    </>
  );
}

interface FrameProps {
  number: number;
  title: string;
  about: string;
  /** Anything truthy opens it at first. */
  open: unknown;
  children: ReactNode;
}

function Section({ number, title, about, open, children }: FrameProps): ReactNode {
  const [startsOpen] = useState(Boolean(open));
  return (
    <details className="panel tool-section" open={startsOpen}>
      <summary>
        <span className="avatar">{number}</span>
        <div className="grow">
          <h2>{title}</h2>
          <p className="hint">{about}</p>
        </div>
      </summary>
      <div className="panel-body">{children}</div>
    </details>
  );
}
