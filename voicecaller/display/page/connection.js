// The socket to the caller, which mends itself.

const SILENCE_MS = 15000; // Three of the server's pulses.
const FIRST_RETRY_MS = 250;
const SLOWEST_RETRY_MS = 3000;
const POLICY_VIOLATION = 1008;
const FORBIDDEN = 403;
const LOST = "Not connected to the caller. Trying again…";
const EXPIRED = "This link no longer works. Open the new one, or scan the new code.";

export const openSocket = (route) =>
  new WebSocket(`${location.origin.replace("http", "ws")}${location.pathname}${route}`);

/** Returns a function that sends a message, and says whether it could. */
export function connect({ introduction, onMessage, onTrouble }) {
  let socket = null;
  let watchdog;
  let retryMs = FIRST_RETRY_MS;

  function open() {
    socket = openSocket(`live?${introduction()}`);
    socket.onopen = () => onTrouble("");
    socket.onmessage = (event) => {
      retryMs = FIRST_RETRY_MS;
      watch();
      onMessage(JSON.parse(event.data));
    };
    socket.onclose = (event) => retry(event.code === POLICY_VIOLATION ? event.reason : "");
    watch();
  }

  // A pulled plug closes nothing, so silence is the only sign of it.
  function watch() {
    clearTimeout(watchdog);
    watchdog = setTimeout(() => retry(""), SILENCE_MS);
  }

  function retry(reason) {
    clearTimeout(watchdog);
    socket.onopen = socket.onmessage = socket.onclose = null;
    socket.close();
    if (reason) retryMs = SLOWEST_RETRY_MS; // Long enough to read it.
    if (reason || retryMs === FIRST_RETRY_MS) onTrouble(reason || LOST);
    else explainIfExpired();
    setTimeout(open, retryMs);
    retryMs = Math.min(2 * retryMs, SLOWEST_RETRY_MS);
  }

  // A socket does not tell why it was refused, but a plain request does.
  async function explainIfExpired() {
    const response = await fetch(location.pathname, { method: "HEAD" }).catch(() => null);
    if (socket.readyState === WebSocket.OPEN) return;
    onTrouble(response && response.status === FORBIDDEN ? EXPIRED : LOST);
  }

  open();

  // Nothing is queued: a "next" or a "yes" that arrived late could land on the wrong moment.
  return (message) => {
    if (socket.readyState !== WebSocket.OPEN) return false;
    socket.send(message);
    return true;
  };
}
