export const events = new EventTarget();

export class Failure extends Error {
  constructor(answer) {
    super(answer.error);
    Object.assign(this, answer);
  }
}

export function address(path, query = {}) {
  const given = Object.entries(query).filter(([, value]) => value || value === 0);
  return `api/${path}${given.length ? "?" : ""}${new URLSearchParams(given)}`;
}

// `body` is a photo, or something to send as JSON.
export async function call(method, path, { query, body, token, signal } = {}) {
  let response, answer;
  try {
    response = await fetch(address(path, query), {
      method,
      signal,
      headers: token ? { Authorization: `Bearer ${token}` } : { "X-Readout": "page" },
      body: body instanceof Blob ? body : JSON.stringify(body),
    });
    answer = await response.json();
  } catch (error) {
    // An answer that is not JSON comes from a proxy or a captive portal.
    throw new Failure({ code: response && response.status === 413 ? "too-large" : "offline", error: error.message });
  }
  if (response.status === 401 && !token) events.dispatchEvent(new Event("signed-out"));
  if (!response.ok) throw new Failure(answer);
  return answer;
}

export const get = (path, query) => call("GET", path, { query });

export const post = (path, body, query) => call("POST", path, { body, query });

// What the page last knew, for when the server cannot be reached.
export async function getOrRecall(path) {
  try {
    const answer = await call("GET", path, { signal: AbortSignal.timeout(8000) });
    localStorage.setItem(path, JSON.stringify(answer));
    return answer;
  } catch (error) {
    if (error.code !== "offline" || !localStorage.getItem(path)) throw error;
    return { ...JSON.parse(localStorage.getItem(path)), isRecalled: true };
  }
}

export const announceChange = () => events.dispatchEvent(new Event("records-changed"));
