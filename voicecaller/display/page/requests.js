// Asking the caller's program for something, and telling the host how it went.

import { element, fill } from "./dom.js";

const NO_ANSWER = "The caller is not answering. Nothing here is lost, so try again in a moment.";

/** What the host is told when a request fails. */
export class Refusal extends Error {}

/** The response to a GET or, with a `body`, to a POST. */
export async function request(route, query = {}, body = undefined) {
  const sent = body === undefined ? {} : { method: "POST", body };
  const response = await fetch(`${route}?${new URLSearchParams(query)}`, sent).catch(() => null);
  if (!response?.ok) throw new Refusal(response ? await response.text() : NO_ANSWER);
  return response;
}

export const ask = async (...asked) => (await request(...asked)).json();

/** Requests of which only the latest matters. An earlier one never settles. */
export function latestOnly() {
  let latest;
  return (pending) =>
    new Promise((resolve, reject) => {
      latest = pending;
      const ifLatest = (settle) => (outcome) => latest === pending && settle(outcome);
      pending.then(ifLatest(resolve), ifLatest(reject));
    });
}

/** A line that a screen reader announces. `attempt` runs some work, and shows any refusal. */
export function statusLine() {
  const line = element("p", { class: "news", role: "status", dir: "auto" });
  function tell(text, isTrouble = false) {
    line.classList.toggle("trouble", isTrouble);
    fill(line, text ? [text] : []);
  }
  async function attempt(work) {
    try {
      await work();
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      tell(error.message, true);
      line.scrollIntoView({ block: "nearest" });
    }
  }
  return { line, tell, attempt };
}
