// What each vendor refuses, from its documentation, its SDK or reports of its errors.
// A rule takes a request's body and the `signed` replies so far, each `{ signature, request }`. It gives the refusal.

const lastUser = (messages) => messages.findLastIndex(({ role }) => role === "user");
const withoutCacheMarkers = (value) => JSON.stringify(value, (key, one) => (key === "cache_control" ? undefined : one));

const onlyFields =
  (...known) =>
  (body) => {
    const extra = Object.keys(body).find((key) => !known.includes(key));
    return extra && `Extra inputs are not permitted: ${extra}`;
  };
const CHAT_FIELDS = ["model", "messages", "tools", "tool_choice", "stream", "max_tokens"];

function resultsFollowCalls({ messages }) {
  const open = [];
  for (const { role, tool_calls = [], tool_call_id } of messages) {
    if (role === "tool" && open.shift() !== tool_call_id) return "A tool message must answer a call before it.";
    if (role !== "tool" && open.length > 0) return "Each call must be followed by its tool message.";
    open.push(...tool_calls.map(({ id }) => id));
  }
  return open.length > 0 && "Each call must be followed by its tool message.";
}

/** The rule of Mistral's chat templates, which Gemma's share. */
function rolesAlternate({ messages }) {
  const spoken = messages.filter(({ role, tool_calls }) => role === "user" || (role === "assistant" && !tool_calls));
  const alternates = spoken.every(({ role }, index) => role === (index % 2 === 0 ? "user" : "assistant"));
  const repeats = messages.some(({ role }, index) => role !== "tool" && role === messages[index - 1]?.role);
  return (!alternates || repeats) && "Conversation roles must alternate user and assistant.";
}

const endsWithoutAssistant = ({ messages }) =>
  messages.at(-1).role === "assistant" && "The conversation must end with a user or tool message.";

const mistralIds = ({ messages }) =>
  messages.some(({ role, tool_call_id }) => role === "tool" && !/^[a-z\d]{9}$/i.test(tool_call_id)) &&
  "Tool call id must be a-z, A-Z, 0-9, with a length of 9.";

const noReasoningContent = ({ messages }) =>
  messages.some((message) => "reasoning_content" in message) && "Property 'reasoning_content' is unsupported.";

const reasoningContentEverywhere = ({ messages }) =>
  messages.some(({ role, reasoning_content }) => role === "assistant" && reasoning_content === undefined) &&
  "The `reasoning_content` in the thinking mode must be passed back to the API.";

/** A signature is valid only after the very prompt that it was made for. */
function isBound(signature, { system, tools, messages }, index, signed) {
  const before = withoutCacheMarkers([system, tools, messages.slice(0, index)]);
  return signed.some(
    ({ request, ...one }) =>
      one.signature === signature && withoutCacheMarkers([request.system, request.tools, request.messages]) === before,
  );
}

const thinkingIsBound = (body, signed) =>
  body.messages.some(({ content, reasoning_details }, index) =>
    [content, reasoning_details]
      .flat()
      .some((part) => part?.signature && !isBound(part.signature, body, index, signed)),
  ) && "Invalid `signature` in `thinking` block. The block is bound to a different conversation.";

function anthropicMessages({ messages }) {
  if (messages[0].role !== "user") return "The first message must use the user role.";
  const ids = (message, key) => (message?.content ?? []).flatMap((part) => part[key] ?? []).join();
  if (messages.some((message, index) => ids(message, "id") !== ids(messages[index + 1], "tool_use_id")))
    return "`tool_use` ids were found without `tool_result` blocks immediately after.";
  return (
    messages.some(({ content }) => content.some(({ type, text }) => type === "text" && !text.trim())) &&
    "Text content blocks must contain non-whitespace text."
  );
}

function responsesItems({ input, store }) {
  const ids = (kind) => input.flatMap(({ type, call_id }) => (type === kind ? call_id : [])).join();
  if (ids("function_call") !== ids("function_call_output")) return "No tool output found for function call.";
  const needsStore = ({ type, encrypted_content }) =>
    type === "item_reference" || (type === "reasoning" && !encrypted_content);
  if (store === false && input.some(needsStore)) return "Items are not persisted when `store` is set to false.";
  return input.some(({ role, phase }) => phase && role !== "assistant") && "Unknown parameter: 'phase'.";
}

const responses = [
  onlyFields("model", "input", "tools", "tool_choice", "stream", "max_output_tokens", "store", "include", "reasoning"),
  responsesItems,
];

function geminiContents({ contents, tools }) {
  const count = (content, kind) => content?.parts.filter((part) => part[kind]).length ?? 0;
  if (contents.some((content, at) => count(content, "functionCall") !== count(contents[at + 1], "functionResponse")))
    return "The number of function response parts must equal the number of function call parts.";
  if (contents.some((content, at) => count(content, "functionCall") > 0 && contents[at - 1]?.role !== "user"))
    return "A function call turn must come immediately after a user turn or a function response turn.";
  return tools && JSON.stringify(tools).includes('"additionalProperties"') && 'Unknown name "additionalProperties".';
}

function geminiSignatures({ model, contents }) {
  const turn = contents.slice(lastUser(contents.map(({ role, parts }) => ({ role: parts[0].text && role }))));
  const firstCalls = turn.flatMap(({ parts }) => parts.find((part) => part.functionCall) ?? []);
  return (
    model.startsWith("gemini-3") &&
    firstCalls.some((part) => !part.thoughtSignature) &&
    "Function call is missing a thought_signature."
  );
}

export const RULES = {
  openai: responses,
  azure: responses,
  anthropic: [anthropicMessages, endsWithoutAssistant, thinkingIsBound],
  gemini: [geminiContents, geminiSignatures],
  deepseek: [
    onlyFields(...CHAT_FIELDS, "stream_options", "reasoning_effort", "thinking"),
    resultsFollowCalls,
    reasoningContentEverywhere,
  ],
  groq: [onlyFields(...CHAT_FIELDS, "reasoning_effort"), resultsFollowCalls, noReasoningContent],
  mistral: [
    onlyFields(...CHAT_FIELDS, "reasoning_effort"),
    resultsFollowCalls,
    rolesAlternate,
    endsWithoutAssistant,
    mistralIds,
    noReasoningContent,
  ],
  // With one of Anthropic's models behind it.
  openrouter: [resultsFollowCalls, endsWithoutAssistant, thinkingIsBound],
  // A local server with a Mistral template.
  "openai-compatible": [resultsFollowCalls, rolesAlternate],
};
