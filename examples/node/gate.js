// The host's calls to publish-gate. The API key never leaves this file.

export const GATE_URL = new URL(process.env.GATE_URL ?? "http://127.0.0.1:8000").origin;
const KEY = process.env.GATE_KEY;
if (!KEY) throw new Error("Set GATE_KEY to a key from `publish-gate manage gate_keys create`.");

const TIMEOUT_MS = 10_000;

async function call(path, body = {}) {
  const response = await fetch(`${GATE_URL}/gate/api${path}`, {
    method: "POST",
    headers: { Authorization: `Bearer ${KEY}`, "Content-Type": "application/json" },
    body: JSON.stringify(body),
    signal: AbortSignal.timeout(TIMEOUT_MS),
  });
  const answer = await response.json();
  if (!response.ok) throw new Error(`${answer.error.code}: ${answer.error.message}`);
  return answer;
}

export async function registerItem(id, author) {
  const item = await call("/items", { kind: "post", target_id: id, author, fields: ["title", "body"] });
  return item.id;
}

export const recordDraft = (item, text) => call(`/items/${item}/drafts`, { text });

export const createToken = (item) => call(`/items/${item}/tokens`);

// Throws unless exactly this text may be published now.
export const requireClearance = (item, text) => call(`/items/${item}/publish`, { text });
