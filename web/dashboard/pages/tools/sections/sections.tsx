import { lazy, type ReactNode, Suspense, useState } from "react";
import type { TestResult, ToolFindings } from "../../../../../src/api/tools.js";
import { useAll } from "../../../api/queries.js";
import { Skeleton } from "../../../kit/loaded.js";
import type { Draft, SectionProps } from "../draft.js";
import { Access } from "./access.js";
import { Audience } from "./audience.js";
import { Authentication } from "./authentication.js";
import { Basics } from "./basics.js";
import { Parameters } from "./parameters.js";
import { Responses } from "./responses.js";

const Rules = lazy(() => import("../rules/rules.js"));
const CardMapper = lazy(() => import("../card/card-mapper.js"));
const TranslationTable = lazy(() => import("./translation-table.js"));

export function Sections({
  form,
  tested,
  linted,
}: SectionProps & { tested?: TestResult; linted?: ToolFindings }): ReactNode {
  const { job, response_path, response_fields, card, channels, agent, scope, pinned } = form.values;
  const { lookups, rules, confirm_details, translations } = form.values;
  const tools = useAll<Draft>("/tools").data;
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
        <Audience tool={form.values} applies={linted} others={tools} />
      </Section>
      <Section
        number={5}
        title="Rules"
        about="Optional. Your policy, such as returns within 30 days."
        open={lookups ?? rules ?? confirm_details}
        deferred
      >
        <Rules form={form} tools={tools} />
      </Section>
      <Section
        number={6}
        title="How the API responds"
        about="Optional. Jobs, the part that matters, and languages."
        open={job ?? response_path ?? response_fields}
      >
        <Responses form={form} />
      </Section>
      <Section
        number={7}
        title="Card"
        about="Optional. Show the result as a card, straight from your data."
        open={card}
        deferred
      >
        <CardMapper form={form} tested={tested} />
      </Section>
      <Section
        number={8}
        title="Access and channels"
        about="Optional. Where it is offered, and its limits."
        open={pinned || channels || agent || scope === "screen"}
      >
        <Access form={form} />
      </Section>
      <Section
        number={9}
        title="Translations"
        about="Optional. What visitors read, in their language."
        open={translations}
        deferred
      >
        <TranslationTable form={form} />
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
  /** Its content is not loaded until it is opened, or `open` is truthy. */
  deferred?: boolean;
  children: ReactNode;
}

function Section({ number, title, about, open, deferred, children }: FrameProps): ReactNode {
  const [startsOpen] = useState(Boolean(open));
  const [wasOpened, setOpened] = useState(startsOpen);
  return (
    <details className="panel tool-section" open={startsOpen} onToggle={() => setOpened(true)}>
      <summary>
        <span className="avatar">{number}</span>
        <div className="grow">
          <h2>{title}</h2>
          <p className="hint">{about}</p>
        </div>
      </summary>
      <div className="panel-body">
        <Suspense fallback={<Skeleton />}>{(!deferred || wasOpened || Boolean(open)) && children}</Suspense>
      </div>
    </details>
  );
}
