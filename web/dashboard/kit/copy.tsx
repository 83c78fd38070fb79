import { Check, Copy } from "lucide-react";
import { type ReactNode, useId, useState } from "react";
import { IconButton } from "./button.js";
import { toast } from "./toast.js";

export function CopyButton({ text }: { text: string }): ReactNode {
  const [copied, setCopied] = useState(false);

  async function copy(): Promise<void> {
    try {
      await navigator.clipboard.writeText(text);
      setCopied(true);
      setTimeout(setCopied, 2000, false);
    } catch {
      toast("The browser does not allow copying here. Select the text and copy it yourself.", "danger");
    }
  }
  return <IconButton icon={copied ? Check : Copy} label={copied ? "Copied" : "Copy"} onClick={copy} />;
}

export function CopyField({ label, value, hint }: { label: string; value: string; hint?: ReactNode }): ReactNode {
  const id = useId();
  return (
    <div className="field">
      <label htmlFor={id}>{label}</label>
      <div className="input-group">
        <input id={id} className="input code" readOnly value={value} onFocus={({ target }) => target.select()} />
        <CopyButton text={value} />
      </div>
      {hint && <p className="hint">{hint}</p>}
    </div>
  );
}

/** Text as it is, or anything else as indented JSON. */
export function CodeBlock({ label, code }: { label: string; code: unknown }): ReactNode {
  const text = typeof code === "string" ? code : JSON.stringify(code, null, 2);
  return (
    <figure className="code-block" aria-label={label}>
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: what scrolls must be reachable by keyboard */}
      <pre tabIndex={0}>{text}</pre>
      <CopyButton text={text} />
    </figure>
  );
}
