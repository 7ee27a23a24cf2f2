// The work of one view, with its undo and redo. A state is never changed, only replaced, so the steps share all that
// they have in common, in memory and in storage.

import { redraw } from "../parts/dom.js";
import { shelved, unshelved } from "./earlier.js";
import { newId, records, sweep, write } from "./store.js";

const MOST_STEPS = 200;
const PAUSE = 1500; // milliseconds without a key, after which typing starts a new step

export class Work {
  #typing = {};

  /** `blank` is the state with no work. `titleOf(state)` names one under Earlier work; "" if there is nothing to keep. */
  constructor(view, blank, titleOf) {
    Object.assign(this, { view, blank, titleOf });
    const { state = {}, past = [], future = [] } = records[`work:${view}`] ?? {};
    const complete = (saved) => this.fresh(saved); // a later release may add fields
    Object.assign(this, { state: complete(state), past: past.map(complete), future: future.map(complete) });
  }

  fresh(fields) {
    return { ...this.blank, id: newId(), ...fields };
  }

  #shelve(state, time) {
    const title = this.titleOf(state);
    return title ? shelved(this.view, title, state, time) : {};
  }

  /** Whenever other work takes the view, by whatever way, the work that was there goes to the earlier ones. */
  #become(state, past, future, others = {}) {
    const swapped = state.id !== this.state.id && { ...this.#shelve(this.state), ...unshelved(state.id) };
    Object.assign(this, { state, past, future });
    if (past.length) dispatchEvent(new Event("workstored"));
    write({ ...others, ...swapped, [`work:${this.view}`]: { state, past, future } }, [
      state,
      others,
      swapped,
    ]);
    redraw();
  }

  /** One step. Changes in quick succession with the same `typing` name make one step together. */
  change(changes, { typing, others } = {}) {
    const goesOn = typing && typing === this.#typing.name && Date.now() < this.#typing.until;
    this.#typing = { name: typing, until: Date.now() + PAUSE };
    const past = goesOn ? this.past : [...this.past, this.state].slice(-MOST_STEPS);
    this.#become({ ...this.state, ...changes }, past, [], others);
  }

  /** A change that is no step: where the user is, or what follows from the last step. */
  amend(changes) {
    const differs = ([name, value]) =>
      value !== this.state[name] && JSON.stringify(value) !== JSON.stringify(this.state[name]);
    if (Object.entries(changes).some(differs))
      this.#become({ ...this.state, ...changes }, this.past, this.future);
    else redraw();
  }

  /** Put other work in the view. Says whether that moved any to Earlier work. */
  open(fields, options) {
    const displaced = Boolean(this.titleOf(this.state));
    this.change(this.fresh(fields), options);
    return displaced;
  }

  /** The same for work that comes with its history: the last of `steps` is the present. */
  adopt(steps, others) {
    this.#become(steps.at(-1), steps.slice(0, -1).slice(-MOST_STEPS), [], others);
  }

  /** Make a change, and keep `part` of the work, which it takes away, under Earlier work. */
  setAside(part, changes) {
    this.change(changes, { others: this.#shelve(this.fresh(part)) });
  }

  /** Put work under Earlier work without showing it. Gives its state, for `open`. */
  keep(fields, time) {
    const state = this.fresh(fields);
    write(this.#shelve(state, time));
    return state;
  }

  /** The state one step back (-1) or forward (1), if there is one. */
  beside(direction) {
    return (direction < 0 ? this.past : this.future).at(-1);
  }

  step(direction) {
    const { past, future, state } = this;
    this.#typing = {};
    if (!this.beside(direction)) return;
    if (direction < 0) this.#become(past.at(-1), past.slice(0, -1), [...future, state]);
    else this.#become(future.at(-1), [...past, state], future.slice(0, -1));
  }

  /** Delete earlier work for good, with the steps that lead back to it. */
  forget(id) {
    const others = (steps) => steps.filter((state) => state.id !== id);
    this.#become(this.state, others(this.past), others(this.future), unshelved(id));
    dispatchEvent(new Event("workdeleted"));
    sweep().catch(() => {}); // the next start sweeps too
  }
}
