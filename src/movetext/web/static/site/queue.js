// Hands jobs to workers. One is enough, until a job has to wait behind long work.

import { redraw } from "../parts/dom.js";
import { errorOf } from "./job.js";
import { Runner } from "./runner.js";

/** @typedef {import("./job.js").Job} Job */

const MOST_RUNNERS = 3;
const LONGEST_WAIT = 700;
const LONGEST_IDLING = 60_000;

/** @type {Runner[]} */
export let runners = [];
/** @type {Job[]} */
let waiting = [];
/** @type {ReturnType<typeof setTimeout> | undefined} */
let timer;

const addRunner = () => runners.push(new Runner(dispatch, onLost));

/** All pictures go to one worker, as each would need their memory. It is kept from waiting for a site. @param {Job} job */
function runnersFor({ lane }) {
  const forPictures = runners.filter(({ hasPictures }) => hasPictures);
  if (lane === "pictures" && forPictures.length) return forPictures;
  return runners.filter((runner) => lane !== "network" || !runner.hasPictures);
}

/** @param {Job} job */
const needsAnother = (job) =>
  !(job.lane === "pictures" && runners.some(({ hasPictures }) => hasPictures)) &&
  runnersFor(job).every((runner) => runner.isLongBusy);

function dispatch() {
  clearTimeout(timer);
  waiting = waiting.filter((job) => {
    const runner = !job.cancelled && runnersFor(job).find(({ isFree }) => isFree);
    if (runner) runner.take(job);
    return !runner && !job.cancelled;
  });
  const now = performance.now();
  const blocked = runners.length < MOST_RUNNERS ? waiting.find(needsAnother) : undefined;
  if (blocked && (!runners.length || now > blocked.queuedAt + LONGEST_WAIT)) addRunner();
  const spare = runners.findLast(
    (one) => one.isFree && !one.hasPictures && now > one.idleSince + LONGEST_IDLING,
  );
  if (spare && runners.length > 1 && runners.every(({ isFree }) => isFree)) {
    spare.stop();
    runners = runners.filter((runner) => runner !== spare);
  }
  if (waiting.length || runners.length > 1)
    timer = setTimeout(dispatch, waiting.length ? LONGEST_WAIT / 4 : LONGEST_IDLING);
}

/** @param {Runner} lost @param {string} failure */
function onLost(lost, failure) {
  runners = runners.filter((runner) => runner !== lost);
  const { job, started } = lost;
  if (!started) {
    // Without another worker, nothing that waits can be done.
    const stranded = waiting.filter(needsAnother);
    for (const one of stranded) {
      if (failure === "unreachable" || failure === "gone")
        one.reject(Object.assign(new Error(), errorOf(failure)));
      one.fail(failure);
    }
    waiting = waiting.filter((one) => !stranded.includes(one));
  } else if (job?.repeatable && !job.cancelled) {
    job.repeatable = false;
    waiting.unshift(job);
  } else job?.fail(failure);
  if (started && !runners.length) addRunner();
  if (started && failure === "died" && (!job || waiting.includes(job)))
    dispatchEvent(new CustomEvent("restarted", { detail: errorOf(failure).error }));
  dispatch();
  redraw();
}

/** @param {Job} job */
export function submit(job) {
  waiting.push(job);
  dispatch();
  if (runners.some(({ loading }) => loading)) redraw();
  return job.response;
}

/** Whether any work waits for what this worker loads. @param {Runner} runner */
export const isAwaited = (runner) => Boolean(runner.job) || waiting.some(({ cancelled }) => !cancelled);

addRunner();
