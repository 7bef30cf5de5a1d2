// A search as the page sees it. An outcome is the server's result, or one of:
//   {status: "searching", lower_bound, states, compiling}
//   {status: "limit", limit: "cancelled", lower_bound}
//   {status: "error", error}

import { ApiError, latest, search, wasAborted } from "./api.js";
import { state, update, watch } from "./store.js";

/** Whether a search has lasted long enough for the server to report on it. */
export const isUnderway = ({ status, states }) => status === "searching" && states !== undefined;

/** Runs one search at a time, and reports each change of its outcome. */
export function solver(report, lifetime) {
  const nextSignal = latest(lifetime);
  let bound = 0;
  const reportProgress = (progress) => {
    bound = progress.lower_bound;
    report({ status: "searching", ...progress });
  };
  return {
    async start(request) {
      const signal = nextSignal();
      reportProgress({ lower_bound: 0 });
      try {
        report(await search("solve", request, signal, reportProgress));
      } catch (error) {
        if (error instanceof ApiError) report({ status: "error", error: error.message });
        else if (!wasAborted(error)) throw error;
      }
    },
    drop: nextSignal,
    stop() {
      nextSignal();
      report({ status: "limit", limit: "cancelled", lower_bound: bound });
    },
  };
}

const parSolver = solver((par) => update({ par }));

export const findPar = () => parSolver.start({ puzzle: state.puzzle });
export const stopPar = parSolver.stop;

export function keepParFresh() {
  watch(["puzzle"], findPar);
}
