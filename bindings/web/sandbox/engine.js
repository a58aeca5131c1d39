// The page's end of the worker that runs the simulation.

/** @typedef {typeof import("./engine/worker.js").REQUESTS} Requests */

export class Engine {
  /** The number of requests that have been made, and of those that the latest report takes into account. */
  asked = 0;
  handled = 0;
  #worker = new Worker(new URL("engine/worker.js", import.meta.url), { type: "module" });

  /**
   * @param {(report: GameReport) => void} onReport
   * @param {(cause: string) => void} onFailure
   */
  constructor(onReport, onFailure) {
    this.#worker.addEventListener("message", ({ data }) => {
      this.handled = data.handled;
      onReport(data);
    });
    this.#worker.addEventListener("error", ({ message }) => onFailure(message ?? "its worker did not start"));
  }

  /**
   * Returns the request's number.
   * @template {keyof Requests} Name
   * @param {Name} name
   * @param {Parameters<Requests[Name]>} values
   */
  ask(name, ...values) {
    this.#worker.postMessage({ name, values });
    return ++this.asked;
  }
}
