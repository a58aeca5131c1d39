// A place on the map, in words.

import { distance } from "draw/gestures.js";
import { contains, linkEndRadius } from "draw/structures.js";

/** @import { Scene } from "page/scene.js" */

const MOST_NAMED = 4;

/**
 * @param {Scene} scene
 * @param {Pair} point
 */
export function describePlace({ camera, level, overlay }, point) {
  const ground = level.ground.at(point);
  if (!ground) return "";
  const deck = level.layers.deckAt(point);
  const { name, height } = deck ? { name: "deck", height: deck.height } : ground;
  const obstacle = level.obstaclesOn(deck?.layer ?? 0).findLast((outline) => contains(outline, point));
  const isNear = (/** @type {Pair} */ end) => distance(end, point) <= 1.5 * linkEndRadius(camera);
  const link = level.links.find(({ from, to }) => isNear(from) || isNear(to));
  const facts = [
    point.map((part) => part.toFixed(2)).join(", "),
    height === undefined ? name : `${name}, height ${height.toFixed(2)}`,
  ];
  if (obstacle) facts.push(describeObstacle(obstacle));
  if (link) facts.push(describeLink(link, level.record.classes));
  if (overlay) {
    const { joints, sectors, surfaces } = overlay.navigation;
    const node = overlay.navigation.nodeAt(deck?.layer ?? 0, point);
    facts.push(node === undefined ? "not walkable" : `sector ${sectors[node]}, surface ${surfaces[node]}`);
    if (node !== undefined) facts.push(...describeJoints(joints, surfaces[node]));
  }
  return facts.join(" \u00b7 ");
}

/** @param {Obstacle} obstacle */
function describeObstacle({ openTo, walkable, low, breach, hiddenFrom }) {
  const gate = openTo?.length ? `gate, open to team ${openTo.join(", ")}` : "gate, shut";
  const facts = [
    openTo ? gate : walkable ? "walkable obstacle" : "obstacle",
    low && "low",
    typeof breach === "number" && `breaks in ${Number(breach.toFixed(2))} s`,
    hiddenFrom?.length && `hidden from team ${hiddenFrom.join(", ")}`,
  ];
  return facts.filter(Boolean).join(", ");
}

/**
 * @param {number[][]} joints
 * @param {number} surface
 */
function describeJoints(joints, surface) {
  return ["to", "from"].flatMap((word, end) => {
    const others = joints.filter((joint) => joint[end] === surface).map((joint) => joint[1 - end]);
    const more = others.length > MOST_NAMED ? ` and ${others.length - MOST_NAMED} more` : "";
    return others.length ? [`linked ${word} ${others.slice(0, MOST_NAMED).join(", ")}${more}`] : [];
  });
}

/**
 * @param {Link} link
 * @param {UnitClass[]} all
 */
function describeLink({ bothWays, open, seconds, capacity, classes }, all) {
  const users = classes ? `, for ${classes.map((index) => all[index].name).join(", ")}` : "";
  const limit = capacity ? `, ${capacity} at a time` : "";
  return `${open ? "" : "closed "}${bothWays ? "two-way" : "one-way"} link, ${Number(seconds.toFixed(2))} s${limit}${users}`;
}
