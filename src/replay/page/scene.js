// What is shown, and the order in which it is drawn.

import { Camera } from "draw/camera.js";
import { find, penOf } from "draw/dom.js";
import { covers } from "draw/layers.js";
import { drawLink, drawObstacle } from "draw/structures.js";
import { Units } from "draw/units.js";
import { Cache } from "page/blobs.js";
import { colourings } from "page/colouring.js";
import { highlightCrossing, highlightDeparture, highlightTrouble, highlightUnit } from "page/highlights.js";
import { Lives } from "page/lives.js";
import { Motion } from "page/motion.js";
import { Navigation } from "page/navigation.js";
import { Overlay } from "page/overlay.js";
import { Routes } from "page/routes.js";

/** @import { Events } from "page/events.js" */
/** @import { Level } from "page/level.js" */

/** Finding a unit zooms in until its radius is at least this many pixels. */
const FOUND_RADIUS = 6;

export class Scene {
  shown = { nodes: false, sectors: false, portals: false, surfaces: false };
  /** The overlays' class. */
  classIndex = 0;
  /** Higher decks are hidden. */
  ceiling = Infinity;
  /** @type {number | undefined} A slot. */
  selected;
  follows = false;
  /** @type {Pair | undefined} The pixel under the mouse. */
  pointer;
  /** @type {Pair | undefined} The point of the map that a finger last tapped. */
  tapped;
  /** @type {Overlay | undefined} */
  overlay;
  /** @type {import("page/routes.js").Route | undefined} The selected unit's. */
  route;
  /** What a new selection still asks for, once its frame is unpacked. */
  #wanted = { itsClass: false, inView: false };
  /** The ground has a canvas of its own, which is redrawn only when this key changes. */
  #backdropKey = "";
  #overlayKey = "";
  #backdrop = penOf(find("backdrop", HTMLCanvasElement));
  #view = penOf(find("view", HTMLCanvasElement));

  /**
   * @param {Manifest} manifest
   * @param {Level} level
   * @param {Events} events
   * @param {() => void} redraw Asks for another frame.
   */
  constructor(manifest, level, events, redraw) {
    this.manifest = manifest;
    this.level = level;
    this.events = events;
    this.camera = new Camera(manifest.level.size);
    this.motion = new Motion(manifest, redraw);
    this.pose = this.motion.pose;
    this.lives = new Lives(manifest);
    this.routes = new Routes(manifest, redraw);
    this.navigations = new Cache(2, (index) => Navigation.load(level, index), redraw);
    this.colourings = colourings(this.motion, events);
    this.colouring = this.colourings.team;
    this.units = new Units(this.pose, manifest.level.classes, this.colouring.colours);
  }

  /**
   * Selects a unit, whose class the overlays then show.
   * @param {number | undefined} slot
   * @param {boolean} inView Whether to bring it to the middle of the view.
   */
  select(slot, inView = false) {
    this.selected = slot;
    this.#wanted = { itsClass: true, inView };
  }

  /**
   * Zooms round the selected unit if that is in view, and else round the middle.
   * @param {number} factor
   */
  zoom(factor) {
    const { camera } = this;
    const place = this.#selectedPlace;
    const across = (/** @type {number} */ cells, /** @type {number} */ side) => side / 2 + cells * camera.scale;
    if (!place || !camera.sees(...place, 0)) camera.zoom(factor);
    else camera.zoom(factor, [across(place[0] - camera.x, camera.width), across(place[1] - camera.y, camera.height)]);
  }

  /**
   * @param {number} width
   * @param {number} height
   */
  resize(width, height) {
    const { camera, units } = this;
    const slot = this.#present;
    const wasSeen = slot !== undefined && camera.sees(...units.placeOf(slot), 0);
    camera.resize(width, height);
    if (wasSeen && !camera.sees(...units.placeOf(slot), -units.classOf(slot).radius))
      camera.centreOn(...units.placeOf(slot));
  }

  /**
   * Goes to a time, or as much of it as is unpacked. Returns whether the units are.
   * @param {number} time
   */
  seek(time) {
    const { level, pose, selected } = this;
    const ready = this.motion.seek(time);
    level.seek(pose.time);
    level.layers.shows = (deck) => deck.height <= this.ceiling && !this.#coversSelected(deck);
    this.events.seek(pose.time);
    this.route = selected === undefined ? undefined : this.routes.at(selected, pose.tick);
    if (ready) this.#attendToSelected();
    this.#colourUnits();
    return ready;
  }

  draw() {
    const { camera, level, units } = this;
    this.#updateOverlay();
    this.#drawBackdrop();

    const pen = this.#view;
    camera.begin(pen);
    level.layers.draw(pen, camera, units, ({ layer }) => {
      this.overlay?.drawTint(pen, layer);
      for (const obstacle of level.obstaclesOn(layer)) drawObstacle(pen, camera, obstacle);
      this.overlay?.drawMarks(pen, layer);
    });
    for (const link of level.links) drawLink(pen, camera, link);
    highlightCrossing(pen, this);
    highlightTrouble(pen, this);
    if (this.#present !== undefined) highlightUnit(pen, this, this.#present);
    if (this.departure) highlightDeparture(pen, this, this.departure);
  }

  /** Whether the overlay or the selected unit's route is still being unpacked. */
  get isLoading() {
    return (this.#wantsOverlay && !this.overlay) || (this.selected !== undefined && !this.route);
  }

  /** How the selected unit left the simulation, if it has. */
  get departure() {
    return this.selected === undefined ? undefined : this.lives.departureBy(this.selected, this.pose.tick);
  }

  /** Where the selected unit is, or was last. */
  get #selectedPlace() {
    return this.#present === undefined ? this.departure?.place : this.units.placeOf(this.#present);
  }

  /** The selected unit, if it is in the simulation. */
  get #present() {
    return this.selected !== undefined && this.pose.has(this.selected) ? this.selected : undefined;
  }

  get #wantsOverlay() {
    return Object.values(this.shown).includes(true) && this.manifest.level.navigations.length > 0;
  }

  /** @param {Deck} deck */
  #coversSelected(deck) {
    const { pose, units } = this;
    const slot = this.#present;
    if (slot === undefined || units.classOf(slot).build === "flyer") return false;
    return deck.layer !== pose.layer[slot] && deck.height > pose.height[slot] && covers(deck, ...units.placeOf(slot));
  }

  #attendToSelected() {
    const { camera, units } = this;
    const [slot, { itsClass, inView }] = [this.#present, this.#wanted];
    this.#wanted = { itsClass: false, inView: false };
    if (inView && this.departure) camera.centreOn(...this.departure.place);
    if (slot === undefined) return;
    if (itsClass) this.classIndex = this.pose.classIndex[slot];
    if (inView) {
      camera.zoom(Math.max(FOUND_RADIUS / (units.classOf(slot).radius * camera.scale), 1));
      if ((this.level.layers.deckOf(this.pose.layer[slot])?.height ?? -Infinity) > this.ceiling)
        this.ceiling = Infinity;
    }
    if (inView || this.follows) camera.centreOn(...units.placeOf(slot));
  }

  #colourUnits() {
    const { pose, colouring } = this;
    this.units.colours = colouring.colours;
    const stowed = this.motion.states.indexOf("stowed");
    for (let slot = 0; slot < pose.count; slot++) {
      const isOnMap = pose.has(slot) && pose.state[slot] !== stowed;
      pose.colour[slot] = isOnMap ? colouring.groupOf(slot) % colouring.colours.length : -1;
    }
  }

  #updateOverlay() {
    const navigation = this.#wantsOverlay ? this.navigations.get(this.classIndex) : undefined;
    const key = navigation ? JSON.stringify([this.classIndex, this.shown, this.level.version]) : "";
    if (key === this.#overlayKey) return;
    this.#overlayKey = key;
    navigation?.seek(this.level.version);
    this.overlay = navigation && new Overlay(navigation, { ...this.shown }, this.camera);
  }

  #drawBackdrop() {
    const { camera, level } = this;
    const key = [camera.key, level.version, this.#overlayKey].join();
    if (key === this.#backdropKey) return;
    this.#backdropKey = key;
    const pen = this.#backdrop;
    camera.begin(pen);
    level.ground.draw(pen, camera, () => this.overlay?.drawTint(pen, 0));
    for (const obstacle of level.obstaclesOn(0)) drawObstacle(pen, camera, obstacle);
    this.overlay?.drawMarks(pen, 0);
  }
}
