// The server's trace of a breadth-first search, arranged so that any step can be shown at once.
// Step 0 is the start, step n follows the nth slide, and the last step is the conclusion.

export function timelineOf(trace, start) {
  const found = [{ cell: start, distance: 0, slide: null }];
  const moments = [{ slide: null, taken: 0, found: 1 }];
  let taken = 0;
  for (const slide of trace.slides) {
    if (slide.direction === trace.slides[0].direction) taken += 1; // The next cell's first slide.
    if (isDiscovery(slide)) found.push({ cell: slide.end, distance: slide.moves, slide });
    moments.push({ slide, taken, found: found.length });
  }
  moments.push({ ...moments.at(-1), slide: null, conclusion: trace });

  return {
    last: moments.length - 1,
    farthest: found.at(-1).distance,

    /** `visited` lists the stops in the order found, so the queue is its tail. */
    at(step) {
      const moment = moments[step];
      const visited = found.slice(0, moment.found);
      const waiting = visited.slice(moment.taken);
      const queue = waiting.filter((stop) => stop.slide?.outcome !== "goal");
      const current = moment.slide ? found[moment.taken - 1] : null;
      return { slide: moment.slide, conclusion: moment.conclusion, visited, queue, current };
    },

    /** The step that ends the wave of the step after this one. */
    endOfWave(step) {
      const wave = moments[step + 1]?.slide?.moves;
      const next = moments.findIndex((moment, at) => at > step && moment.slide?.moves !== wave);
      return wave === undefined ? moments.length - 1 : next - 1;
    },
  };
}

const isDiscovery = ({ outcome }) => outcome === "new" || outcome === "goal";
