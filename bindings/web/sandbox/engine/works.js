// Walls, buildings, gates and bridges. What is built across a bridge stands on the ground and on the deck.

/** @import { ObstacleOptions, Sim, Site } from "../warpath.js" */

/** @typedef {{ structure: Structure, parts: bigint[], strength: number | undefined, lost: number }} Work */

const MOST_BUILDING_RISE = 0.1;
/** The seconds that breaking a gate takes, and the damage that a crowd does in each of those. */
const [GATE_SECONDS, DAMAGE_A_SECOND] = [4, 800];
/** Paths and the page learn of damage in so many steps, since each has besiegers think again. */
const DAMAGE_STEPS = 4;

/** @type {Record<Exclude<Site, "fits">, string>} */
const BAD_SITES = {
  off_map: "past the edge of the map",
  solid: "on a wall",
  water: "in water",
  uneven: "on uneven ground",
  obstacle: "on another",
};

export class Works {
  /** @type {Map<bigint, Work>} By the id of each of its obstacles. */
  #works = new Map();
  /** @type {Map<string, bigint>} By layer and cell: the obstacle that carries a wall over a deck. */
  #parapets = new Map();
  /** @type {Rect | undefined} The cells that have changed since the last report. */
  #changedCells;
  #hasChanged = true;

  /** @param {Sim} sim */
  constructor(sim) {
    this.sim = sim;
    this.#changedCells = [0, 0, ...sim.size];
    for (const { id } of sim.obstacles()) this.#adopt([id], []);
  }

  get hasBreakables() {
    return [...this.#works.values()].some(({ strength }) => strength);
  }

  /**
   * @param {Pair[]} cells
   * @param {boolean} solid
   */
  setWalls(cells, solid) {
    const { sim } = this;
    const bridges = sim.bridges();
    for (const [x, y] of cells) {
      sim.setSolid([x, y, 1, 1], solid);
      this.#changedCells = union(this.#changedCells ?? [x, y, 1, 1], [x, y, 1, 1]);
      for (const { id: bridge } of bridges.filter(({ rect }) => overlap(rect, [x, y, 1, 1]))) {
        const key = [bridge, x, y].join();
        const parapet = this.#parapets.get(key);
        if (solid && parapet === undefined)
          this.#parapets.set(key, sim.placeObstacle({ centre: [x + 0.5, y + 0.5], size: [1, 1] }, { bridge }));
        if (!solid && parapet !== undefined && this.#parapets.delete(key)) sim.removeObstacle(parapet);
      }
    }
  }

  /** @param {Outline} outline */
  placeBuilding(outline) {
    const { centre, size, degrees } = outline;
    const site = this.sim.checkSite({ centre, size, degrees }, MOST_BUILDING_RISE);
    if (site !== "fits") throw new RangeError(`a building cannot stand ${BAD_SITES[site]}`);
    this.place(outline, {});
  }

  /**
   * @param {Outline} outline
   * @param {ObstacleOptions} properties A gate can be broken.
   */
  place(outline, properties) {
    const { centre, size, degrees } = outline;
    const options = { ...properties, breach: properties.openTo && GATE_SECONDS };
    const parts = [this.sim.placeObstacle({ centre, size, degrees }, options)];
    const decks = this.sim.bridges().flatMap(({ id: bridge, rect }, index) => {
      if (!overlap(rect, boundsOf(outline))) return [];
      parts.push(this.sim.placeObstacle({ centre, size, degrees }, { ...options, bridge }));
      return [index + 1];
    });
    this.#adopt(parts, decks);
  }

  /**
   * Makes a structure a team's gate.
   * @param {bigint} id
   * @param {number} team
   */
  openTo(id, team) {
    const work = this.#works.get(id);
    if (!work) return;
    for (const part of work.parts) this.sim.setGate(part, [team]);
    work.structure.openTo = [team];
    this.#hasChanged = true;
  }

  /** @param {bigint} id */
  demolish(id) {
    for (const part of this.#works.get(id)?.parts ?? []) {
      this.sim.removeObstacle(part);
      this.#works.delete(part);
    }
    this.#hasChanged = true;
  }

  /**
   * Returns where the blow lands.
   * @param {bigint} id
   * @param {number} damage
   */
  strike(id, damage) {
    const work = this.#works.get(id);
    if (!work?.strength) return undefined;
    const { parts, strength, structure } = work;
    work.lost += damage;
    const share = Math.floor((DAMAGE_STEPS * work.lost) / strength) / DAMAGE_STEPS;
    if (share >= 1) this.demolish(id);
    else if (share > structure.damage) {
      for (const part of parts) this.sim.setBreach(part, ((1 - share) * strength) / DAMAGE_A_SECOND);
      [structure.damage, this.#hasChanged] = [share, true];
    }
    return structure.centre;
  }

  /**
   * @param {number} layer
   * @param {boolean} intact
   */
  setBridge(layer, intact) {
    this.sim[intact ? "repairBridge" : "destroyBridge"](this.sim.bridges()[layer - 1].id);
    this.#hasChanged = true;
  }

  /** @returns {Pick<GameReport, "ground" | "works">} What has changed since the last call. */
  takeChanges() {
    const { sim } = this;
    const [changed, hasChanged] = [this.#changedCells, this.#hasChanged];
    [this.#changedCells, this.#hasChanged] = [undefined, false];
    return {
      ground: changed && { size: [...sim.size], terrains: sim.cellTerrains(), heights: sim.cellHeights(), changed },
      works: hasChanged
        ? {
            decks: sim.bridges().map((bridge, index) => ({ ...bridge, rect: [...bridge.rect], layer: index + 1 })),
            structures: [...new Set(this.#works.values())].map(({ structure }) => structure),
            links: sim.links().map((link) => ({ ...link, from: [...link.from], to: [...link.to] })),
          }
        : undefined,
    };
  }

  /**
   * @param {bigint[]} parts The first is on the ground.
   * @param {number[]} decks
   */
  #adopt(parts, decks) {
    const obstacle = this.sim.obstacle(parts[0]);
    /** @type {Structure} */
    const structure = { ...obstacle, centre: [...obstacle.centre], size: [...obstacle.size], decks, damage: 0 };
    const work = { structure, parts, strength: obstacle.breach && obstacle.breach * DAMAGE_A_SECOND, lost: 0 };
    for (const part of parts) this.#works.set(part, work);
    this.#hasChanged = true;
  }
}

/** @type {(a: Readonly<Rect>, b: Readonly<Rect>) => boolean} */
const overlap = (a, b) => [0, 1].every((axis) => a[axis] < b[axis] + b[axis + 2] && b[axis] < a[axis] + a[axis + 2]);

/** @type {(a: Rect, b: Rect) => Rect} */
function union(a, b) {
  const [left, top] = [0, 1].map((axis) => Math.min(a[axis], b[axis]));
  const [right, bottom] = [0, 1].map((axis) => Math.max(a[axis] + a[axis + 2], b[axis] + b[axis + 2]));
  return [left, top, right - left, bottom - top];
}

/**
 * A hair less than the bounds, so that an outline that only touches a deck is not put on it.
 * @param {Outline} outline
 * @returns {Rect}
 */
function boundsOf({ centre: [x, y], size: [length, breadth], degrees }) {
  const hair = 0.01;
  const [cos, sin] = [Math.cos, Math.sin].map((part) => Math.abs(part((degrees * Math.PI) / 180)));
  const [width, height] = [length * cos + breadth * sin - hair, length * sin + breadth * cos - hair];
  return [x - width / 2, y - height / 2, width, height];
}
