// A place on the map, in words.

import { distance } from "draw/gestures.js";
import { contains, linkEndRadius } from "draw/structures.js";

/** @import { Scene } from "page/scene.js" */

/**
 * @param {Scene} scene
 * @param {Pair} point
 */
export function describePlace({ camera, level, overlay }, point) {
  const ground = level.ground.at(point);
  if (!ground) return "";
  const deck = level.layers.deckAt(point);
  const { name, height } = deck ? { name: "deck", height: deck.height } : ground;
  const obstacle = deck ? undefined : level.obstacles.findLast((outline) => contains(outline, point));
  const isNear = (/** @type {Pair} */ end) => distance(end, point) <= 1.5 * linkEndRadius(camera);
  const link = level.links.find(({ from, to }) => isNear(from) || isNear(to));
  const facts = [
    point.map((part) => part.toFixed(2)).join(", "),
    height === undefined ? name : `${name}, height ${height.toFixed(2)}`,
  ];
  if (obstacle) facts.push(describeObstacle(obstacle));
  if (link) facts.push(describeLink(link, level.record.classes));
  if (overlay) {
    const { sectors, surfaces } = overlay.navigation;
    const node = overlay.navigation.nodeAt(deck?.layer ?? 0, point);
    facts.push(node === undefined ? "not walkable" : `sector ${sectors[node]}, surface ${surfaces[node]}`);
  }
  return facts.join(" \u00b7 ");
}

/** @param {Obstacle} obstacle */
function describeObstacle({ openTo }) {
  if (!openTo) return "obstacle";
  return openTo.length ? `gate, open to team ${openTo.join(", ")}` : "gate, shut";
}

/**
 * @param {Link} link
 * @param {UnitClass[]} all
 */
function describeLink({ bothWays, open, seconds, classes }, all) {
  const users = classes ? `, for ${classes.map((index) => all[index].name).join(", ")}` : "";
  return `${open ? "" : "closed "}${bothWays ? "two-way" : "one-way"} link, ${Number(seconds.toFixed(2))} s${users}`;
}
