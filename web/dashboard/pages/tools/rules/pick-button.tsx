import { type ReactNode, useEffect, useRef, useState } from "react";
import { createPortal } from "react-dom";
import { isContainer } from "../../../form/paths.js";
import { Button, type ButtonProps } from "../../../kit/button.js";
import { Dialog } from "../../../kit/dialog.js";
import { Disclosure } from "../../../kit/page.js";
import { type Path, pathFrom } from "../../../rules/paths.js";
import { keysOf, tokensOf } from "../../../rules/tokens.js";
import type { Keys } from "../card/mapping.js";
import { SampleTree } from "../card/sample-tree.js";
import { useTester } from "../test/tester.js";
import { LoadSample } from "./load-sample.js";
import { sampleOf } from "./sample.js";

const VISITOR = { visitor: { verified: true, id: "", email: "", phone: "" }, channel: "website" };

interface PickProps {
  /** The dialog's title. */
  question: string;
  /** Offers only the lookups above this one. */
  above?: string;
  onPick(path: Path, value: unknown): void;
}

/** A button that asks for a value, to be clicked among the parameters and the lookups' data. */
export function PickButton({ question, above, onPick, ...button }: PickProps & ButtonProps): ReactNode {
  const [isOpen, setOpen] = useState(false);
  function pick(path: Path, value: unknown): void {
    setOpen(false);
    onPick(path, value);
  }
  // The dialog holds a form, so it must stand outside the tool's.
  const dialog = (
    <Dialog title={question} description="Click a value." onClose={() => setOpen(false)}>
      <Values above={above} onPick={pick} />
    </Dialog>
  );
  return (
    <>
      <Button aria-haspopup="dialog" {...button} onClick={() => setOpen(true)} />
      {isOpen && createPortal(dialog, document.body)}
    </>
  );
}

function Values({ above, onPick }: Omit<PickProps, "question">): ReactNode {
  const { tool, test } = useTester();
  const sample = sampleOf(tool, test);
  const all = Object.keys(tool.lookups ?? {});
  const lookups = above === undefined ? all : all.slice(0, all.indexOf(above));
  const loaded = lookups.filter((name) => Object.hasOwn(sample, name));
  const isLoaded = loaded.length === lookups.length;
  const element = useRef<HTMLDivElement>(null);
  // The button that loaded the sample is gone then, and the focus with it.
  useEffect(() => {
    if (isLoaded) element.current?.querySelector<HTMLElement>("button.sample-line")?.focus();
  }, [isLoaded]);

  function tree(label: string, values: unknown, start: Keys): ReactNode {
    const pick = (keys: Keys, value: unknown): void => onPick(pathFrom([...start, ...keys]), value);
    return <SampleTree label={label} sample={values} lists onPick={pick} />;
  }

  return (
    <div className="stack" ref={element}>
      {!isLoaded && <LoadSample missing={lookups.filter((name) => !loaded.includes(name))} />}
      {loaded.map((name) => (
        <div key={name} className="stack tight">
          <h3>
            {name} <span className="hint">from {tool.lookups?.[name]?.tool}</span>
          </h3>
          {isContainer(sample[name]) && !Array.isArray(sample[name])
            ? tree(name, sample[name], [name])
            : tree(name, { [name]: sample[name] }, [])}
        </div>
      ))}
      {Object.keys(sample.args ?? {}).length > 0 && (
        <div className="stack tight">
          <h3>Parameters</h3>
          {tree("Parameters", sample.args, ["args"])}
        </div>
      )}
      {all.length === 0 && <p className="hint">To use a record's values, such as an order's, first add a lookup.</p>}
      <Disclosure summary="Something else">
        {tree("The visitor", VISITOR, [])}
        <TypedPath onPick={onPick} />
      </Disclosure>
    </div>
  );
}

/** For a field that the sample lacks. */
function TypedPath({ onPick }: Pick<PickProps, "onPick">): ReactNode {
  const [text, setText] = useState("");
  const [token, ...more] = tokensOf(text);
  const path = token?.path && more.length === 0 ? pathFrom(keysOf(token)) : undefined;
  return (
    <div className="input-group">
      <input
        className="input code"
        aria-label="Path to a value"
        placeholder="Type a path: order.status"
        spellCheck={false}
        value={text}
        onChange={({ target }) => setText(target.value)}
      />
      <Button disabled={!path} onClick={() => path && onPick(path, undefined)}>
        Use it
      </Button>
    </div>
  );
}
