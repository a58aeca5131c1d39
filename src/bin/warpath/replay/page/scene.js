// What is shown, and the order in which it is drawn.

import { Cache } from "replay/blobs.js";
import { Camera } from "replay/camera.js";
import { find, penOf } from "replay/dom.js";
import { highlightUnit } from "replay/inspector.js";
import { Motion } from "replay/motion.js";
import { Navigation } from "replay/navigation.js";
import { Overlay } from "replay/overlay.js";
import { Routes } from "replay/routes.js";
import { Structures } from "replay/structures.js";
import { Units } from "replay/units.js";

/** @import { Ground } from "replay/ground.js" */

export class Scene {
  shown = { nodes: false, sectors: false, portals: false, surfaces: false };
  classIndex = 0;
  showsDecks = true;
  /** @type {number | undefined} A slot. */
  selected;
  follows = false;
  /** @type {Pair | undefined} The pixel under the pointer. */
  pointer;
  /** @type {Overlay | undefined} */
  overlay;
  /** @type {import("replay/routes.js").Route | undefined} The selected unit's. */
  route;
  /** The ground has a canvas of its own, which is redrawn only when this key changes. */
  #backdropKey = "";
  #overlayKey = "";
  #backdrop = penOf(find("backdrop", HTMLCanvasElement));
  #view = penOf(find("view", HTMLCanvasElement));

  /**
   * @param {Manifest} manifest
   * @param {Ground} ground
   * @param {() => void} redraw Asks for another frame.
   */
  constructor(manifest, ground, redraw) {
    this.manifest = manifest;
    this.ground = ground;
    this.camera = new Camera(manifest.ground.size);
    this.motion = new Motion(manifest, redraw);
    this.routes = new Routes(manifest, redraw);
    this.navigations = new Cache(2, (index) => Navigation.load(manifest, index), redraw);
    this.structures = new Structures(manifest, this.camera);
    this.units = new Units(manifest, this.motion.pose, this.camera);
  }

  /**
   * Draws a time, or as much of it as is unpacked. Returns whether the units are.
   * @param {number} time
   */
  draw(time) {
    const { camera, selected, structures, units } = this;
    const { pose } = this.motion;
    const ready = this.motion.seek(time);
    structures.seek(pose.time);
    this.route = selected === undefined ? undefined : this.routes.at(selected, pose.tick);
    if (this.follows && selected !== undefined && pose.state[selected])
      camera.centreOn(pose.x[selected], pose.y[selected]);
    this.#updateOverlay();
    this.#drawBackdrop();

    const pen = this.#view;
    camera.begin(pen);
    const bands = units.visible(structures.decks, this.showsDecks);
    units.draw(pen, bands[0]);
    structures.decks.forEach((deck, index) => {
      structures.drawDeck(pen, deck, !this.showsDecks);
      if (this.showsDecks && structures.stands(deck)) this.overlay?.draw(pen, deck.layer);
      units.draw(pen, bands[index + 1]);
    });
    if (selected !== undefined) highlightUnit(pen, units, selected, this.route);
    return ready;
  }

  /** Whether the overlay or the selected unit's route is still being unpacked. */
  get isLoading() {
    return (this.#wantsOverlay && !this.overlay) || (this.selected !== undefined && !this.route);
  }

  get #wantsOverlay() {
    return Object.values(this.shown).includes(true);
  }

  #updateOverlay() {
    const navigation = this.#wantsOverlay ? this.navigations.get(this.classIndex) : undefined;
    const key = navigation ? JSON.stringify([this.classIndex, this.shown, this.structures.version]) : "";
    if (key === this.#overlayKey) return;
    this.#overlayKey = key;
    navigation?.seek(this.structures.version);
    this.overlay = navigation && new Overlay(navigation, { ...this.shown }, this.camera);
  }

  #drawBackdrop() {
    const key = [this.camera.key, this.structures.version, this.#overlayKey].join();
    if (key === this.#backdropKey) return;
    this.#backdropKey = key;
    const pen = this.#backdrop;
    this.camera.begin(pen);
    this.ground.draw(pen, this.camera);
    this.structures.drawObstacles(pen);
    this.overlay?.draw(pen, 0);
  }
}
