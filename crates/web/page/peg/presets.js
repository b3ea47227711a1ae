/** The boards that the engine knows by name, with their titles. */

/** @import { Choices } from "../shell/controls.js" */

/** @type {Choices} */
export const PRESETS = [
  ["english", "English"],
  ["french", "French"],
  ["wiegleb", "Wiegleb's"],
  ["asymmetric", "Asymmetric"],
  ["diamond41", "Diamond of 41"],
  ["square6", "Square of 36"],
  ["triangle5", "Triangle of 15"],
  ["triangle6", "Triangle of 21"],
  ["triangle8", "Triangle of 36"],
  ["cross", "Cross, 6 pegs"],
  ["plus", "Plus, 9 pegs"],
  ["fireplace", "Fireplace, 11 pegs"],
  ["pyramid", "Pyramid, 16 pegs"],
  ["up-arrow", "Up arrow, 17 pegs"],
  ["diamond", "Diamond, 24 pegs"],
];
