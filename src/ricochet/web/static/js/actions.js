// Running what the user asked for.

import { ApiError, AwayError } from "./server/api.js";
import { notify } from "./state/state.js";

let queue = Promise.resolve();

/**
 * Keys that come faster than the server's answers wait their turn, and none is lost.
 * A refusal becomes a notice, and leaves the work as it was.
 */
export function inTurn(action) {
  const report = (error) => {
    if (!(error instanceof ApiError)) return reportError(error);
    notify(error.message, "bad", error instanceof AwayError ? () => inTurn(action) : null);
  };
  queue = queue.then(action).catch(report);
  return queue;
}
