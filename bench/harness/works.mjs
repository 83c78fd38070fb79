// What is asked of every subject, and the check of each reply. Each takes the subject's function and gives one operation.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { MESSAGES, replyAbout } from "./shop.mjs";

// Every operation is about another order, so that no cache can answer it.
let number = 10_000;
const nextOrder = () => `ORD-${number++}`;

export const WORKS = {
  call: (getOrder) => async () => {
    const id = nextOrder();
    assert.equal((await getOrder(id)).id, id);
  },

  turn:
    (reply, { message }) =>
    async () => {
      const { text, ids } = MESSAGES[message](nextOrder);
      const [firstWord] = replyAbout(ids).join("").split(" ", 1);
      const began = performance.now();
      const figures = {};
      let said = "";
      await reply(text, {
        onResult() {
          figures.resultMs = performance.now() - began;
        },
        onText(words) {
          said += words;
          // A part of the first word does not count.
          if (said.length >= firstWord.length) figures.firstWordMs ??= performance.now() - began;
        },
      });
      assert.equal(said, replyAbout(ids).join(""));
      return figures;
    },

  refund: (reply) => async () => {
    const id = nextOrder();
    const figures = {};
    let began = performance.now();
    let said = "";
    await reply(`Please refund my order ${id}.`, {
      onApproval() {
        figures.approvalMs = performance.now() - began;
        began = performance.now();
      },
      onText(words) {
        said += words;
        if (/^(?:Your|Done)/.test(said)) figures.firstWordMs ??= performance.now() - began;
      },
    });
    assert.ok(figures.approvalMs && figures.firstWordMs && said.endsWith(replyAbout([id]).join("")), said);
    return figures;
  },

  importApi(countTools, { path }) {
    const text = readFileSync(path, "utf8");
    return async () => ({ tools: await countTools(text) });
  },
};
