// The part of these two libraries that we use. Their own types would declare a browser's globals for all of src/.
declare module "@mixmark-io/domino" {
  export interface Element {
    /** 1 for an element, and 3 for text. */
    nodeType: number;
    localName: string;
    textContent: string;
    parentNode: Element | null;
    firstChild: Element | null;
    lastChild: Element | null;
    previousSibling: Element | null;
    nextSibling: Element | null;
    ownerDocument: Document;
    children: ArrayLike<Element>;
    getAttribute(name: string): string | null;
    hasAttribute(name: string): boolean;
    setAttribute(name: string, value: string): void;
    closest(selector: string): Element | null;
    querySelector(selector: string): Element | undefined;
    querySelectorAll(selector: string): ArrayLike<Element>;
    replaceWith(text: string): void;
    appendChild(child: Element): void;
    remove(): void;
  }
  export interface Document extends Element {
    title: string;
    body: Element;
    createElement(name: string): Element;
  }
  export function createDocument(html: string, force: true): Document;
}

declare module "turndown" {
  import type { Element } from "@mixmark-io/domino";

  export interface Rule {
    filter: string[] | ((element: Element) => boolean);
    replacement(content: string, element: Element): string;
  }
  export default class Turndown {
    constructor(options?: { hr?: string });
    escape: (text: string) => string;
    addRule(name: string, rule: Rule): this;
    turndown(root: Element): string;
  }
}
