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

async function fileIn(response) {
  const name = decodeURIComponent(response.headers.get("Content-Disposition").split("''")[1]);
  return new File([await response.blob()], name, { type: response.headers.get("Content-Type") });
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
    const isFile = response.ok && response.headers.has("Content-Disposition");
    answer = isFile ? await fileIn(response) : await response.json();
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

// The browser's storage may be full or forbidden. The page then only works less well with no signal.
export function remember(key, value) {
  try {
    localStorage.setItem(key, JSON.stringify(value));
  } catch (error) {
    console.info(error);
  }
}

export function recall(key) {
  try {
    return JSON.parse(localStorage.getItem(key));
  } catch (error) {
    return null;
  }
}

// What the page last knew, for when the server cannot be reached.
export async function getOrRecall(path) {
  const known = recall(path);
  try {
    const answer = await call("GET", path, { signal: known ? AbortSignal.timeout(8000) : undefined });
    remember(path, answer);
    return answer;
  } catch (error) {
    if (error.code !== "offline" || !known) throw error;
    return { ...known, isRecalled: true };
  }
}

// `stop` is the key of the one meter that has changed, if that is known.
export const announceChange = (stop) => events.dispatchEvent(new CustomEvent("records-changed", { detail: stop }));
