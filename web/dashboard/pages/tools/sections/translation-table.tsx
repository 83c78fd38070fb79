import { type ReactNode, useState } from "react";
import { useField } from "../../../form/context.js";
import { IssuesAt } from "../../../form/field.js";
import { TextControl } from "../../../form/fields.js";
import { Select } from "../../../kit/filters.js";
import { languageName } from "../../../kit/format.js";
import { useMe } from "../../../session/me.js";
import type { SectionProps } from "../draft.js";
import { textsOf, withTranslation } from "../translations.js";

/** The tool's `translations`, one language at a time. */
export default function TranslationTable({ form }: SectionProps): ReactNode {
  const tool = form.values;
  const { translations = {} } = tool;
  const [primary = "en", ...others] = useMe().workspace.languages;
  const written = Object.keys(translations).filter((one) => one !== primary);
  const [language, setLanguage] = useState([...others, ...written][0] ?? primary);
  const languages = [...new Set([...others, ...written, primary, language])];
  const words = new Map(Object.entries(translations[language] ?? {}));

  const kinds = new Map<string, string>();
  for (const { text, kind } of textsOf(tool)) if (!kinds.has(text)) kinds.set(text, kind);
  // A file can translate more than the form lists, such as a field inside a parameter.
  for (const text of Object.keys({ ...form.base.translations?.[language], ...translations[language] }))
    if (!kinds.has(text) && (words.has(text) || !textsOf(form.base).some((one) => one.text === text)))
      kinds.set(text, "Other");

  return (
    <>
      <div className="row">
        <Select<string>
          label="Language"
          options={Object.fromEntries(languages.map((one) => [one, languageName(one)]))}
          value={language}
          onChange={setLanguage}
        />
        <span className="hint grow">
          A text that you leave blank is shown as you wrote it.{others.length === 0 && " Add languages under Settings."}
        </span>
      </div>
      <div className="translations">
        {Array.from(kinds, ([text, kind]) => (
          <Translation
            key={text}
            name={`translations.${language}.${text}`}
            text={text}
            kind={kind}
            words={words.get(text) ?? ""}
            onChange={(typed) => form.set("translations", withTranslation(tool, language, text, typed))}
          />
        ))}
      </div>
      <IssuesAt name="translations" />
    </>
  );
}

interface TranslationProps {
  name: string;
  text: string;
  kind: string;
  words: string;
  onChange(words: string): void;
}

function Translation({ name, text, kind, words, onChange }: TranslationProps): ReactNode {
  const label = (
    <>
      {text} <span className="hint">{kind}</span>
    </>
  );
  return <TextControl field={useField(name)} label={label} text={words} onText={onChange} />;
}
