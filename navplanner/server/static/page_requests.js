// Requests to the server: the latest of each kind, and those that have failed.

const RETRY_AFTER_MS = [1000, 2000, 4000, 8000];
const BUSY_STATUS = 503;

/** A failure has a `problem`, and `isPassing` if asking again may help. */
async function fetchAnswer(what, fields, signal) {
  try {
    const response = await fetch(`page/${what}${queryOf(fields)}`, { signal });
    const isJson = response.headers.get("Content-Type")?.includes("json");
    if (response.ok) return isJson ? await unpack(await response.json()) : { file: await response.blob() };
    if (response.status === BUSY_STATUS) return { problem: say("The server is busy."), isPassing: true };
    const { message } = isJson ? await response.json() : {};
    const problem = message ?? say("The server refused the request ({}).", response.status);
    return { problem, isPassing: response.status >= 500 };
  } catch {
    return { problem: say("The server does not answer. Is navplanner serve still running?"), isPassing: true };
  }
}

class PageRequests {
  /** By kind of request: `{problem, isPassing, again}`. */
  failures = new Map();
  latest = new Map();

  constructor(onChange) {
    this.onChange = onChange;
  }

  /**
   * The answer, or null once a newer request has withdrawn this one. `again` repeats the action after a failure.
   * It is called unasked too, unless `waitsForReader`: a download should not begin minutes after its click.
   */
  async ask(what, fields, again, { waitsForReader = false } = {}) {
    this.abort(what);
    const request = { controller: new AbortController() };
    this.latest.set(what, request);
    const answer = await fetchAnswer(what, fields, request.controller.signal);
    if (request.controller.signal.aborted) return null;
    const tries = this.failures.get(what)?.tries ?? 0;
    if (answer.problem) this.failures.set(what, { ...answer, again, tries: tries + 1 });
    else this.failures.delete(what);
    if (answer.isPassing && !waitsForReader) {
      request.timer = setTimeout(again, RETRY_AFTER_MS[tries] ?? RETRY_AFTER_MS.at(-1));
    }
    this.onChange();
    return answer;
  }

  withdraw(what) {
    this.abort(what);
    this.failures.delete(what);
  }

  abort(what) {
    this.latest.get(what)?.controller.abort();
    clearTimeout(this.latest.get(what)?.timer);
  }

  retryAll() {
    for (const { isPassing, again } of [...this.failures.values()]) if (isPassing) again();
  }
}
