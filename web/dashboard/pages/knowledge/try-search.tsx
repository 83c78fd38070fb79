import { useQuery } from "@tanstack/react-query";
import { Search } from "lucide-react";
import { type ReactNode, useState } from "react";
import type { SearchResult, SourceView } from "../../../../src/api/knowledge.js";
import { api } from "../../api/client.js";
import { TextField } from "../../form/fields.js";
import { Form, FormError } from "../../form/form.js";
import { useForm } from "../../form/use-form.js";
import { Button } from "../../kit/button.js";
import { counted } from "../../kit/format.js";
import { Panel } from "../../kit/page.js";
import { Notice } from "../../kit/status.js";

const search = (text: string): Promise<SearchResult> => api("POST", "/knowledge/search", { body: { text } });

/** The last question is asked again whenever `sources` change, so that nothing is shown from one that is gone. */
export function TrySearch({ sources }: { sources: SourceView[] }): ReactNode {
  const version = sources.map(({ id, status, read_at }) => [id, status, read_at].join()).join();
  const [last, setLast] = useState<{ text: string; version: string; result: SearchResult }>();
  const isStale = last !== undefined && last.version !== version;
  const again = useQuery({
    queryKey: ["/knowledge/search", last?.text, version],
    queryFn: () => search(last?.text ?? ""),
    enabled: isStale,
    gcTime: 0,
  });
  const found = isStale ? again.data : last?.result;
  const form = useForm({
    initial: { text: "" },
    submit: async ({ text }) => ({ text, version, result: await search(text) }),
    guard: false,
    onSaved: setLast,
  });
  return (
    <Panel title="Try a question" description="See the passages that the assistant would answer it from.">
      <Form form={form}>
        <div className="knowledge-ask">
          <TextField name="text" label="Question" placeholder="Ask as a customer would" hideLabel />
          <Button type="submit" icon={Search} busy={form.busy}>
            Search
          </Button>
        </div>
        <FormError />
      </Form>
      <div className="knowledge-found stack tight" aria-live="polite">
        {found?.data.length === 0 && (
          <Notice title="No passage fits well">
            Add a text that answers it, in the words that your customers use.
          </Notice>
        )}
        {found?.data.map(showPassage)}
        {found && found.loose.length > 0 && (
          <details>
            <summary>A model is also given {counted(found.loose.length, "looser fit")}</summary>
            <div className="stack tight">{found.loose.map(showPassage)}</div>
          </details>
        )}
      </div>
    </Panel>
  );
}

function showPassage({ title, heading, text }: SearchResult["data"][number]): ReactNode {
  return (
    <article key={`${title} ${heading} ${text}`} dir="auto">
      <strong>{heading && heading !== title ? `${title} › ${heading}` : title}</strong>
      <p className="muted">{text}</p>
    </article>
  );
}
