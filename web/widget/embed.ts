import { stringsFor } from "./strings.js";

/** What the script tag says. It can be read only while the script first runs. */
const script = document.currentScript as HTMLScriptElement;

export const { agent = "", language: chosenLanguage } = script.dataset;

export const endpoint = new URL(`widget/${encodeURIComponent(agent)}/`, script.src);

export const [language, strings] = stringsFor([chosenLanguage, ...navigator.languages, document.documentElement.lang]);
