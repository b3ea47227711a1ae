/** The panel that saves a proof about the puzzle on show, and checks any proof. */

import { button, note, panel, row } from "./controls.js";
import { base64Of, chooser, download } from "./files.js";
import { ask } from "./engine.js";
import { sentence, stopped } from "./words.js";
import { Work } from "./work.js";

/** @import { Answer, Request } from "../../types/protocol.js" */
/** @typedef {Extract<Request, { verb: "solve" | "check" }>} Proving */

/** A longer puzzle is cut short when a certificate's claim is told. */
const LONGEST_PUZZLE = 400;

/**
 * @param {string} proves What a certificate of this family shows, as the end of a sentence.
 * @param {() => Proving | undefined} request What decides the puzzle on show, if there is one.
 */
export function certifying(proves, request) {
  // It has work of its own, so that a long proof does not stop the game.
  const work = new Work();

  async function save() {
    const asked = request();
    work.say(asked ? "" : "There is no puzzle to prove anything of.");
    const call = /** @type {any} */ ({
      ...asked,
      options: { ...asked?.options, certificate: true },
    });
    /** @type {Answer | null | undefined} */
    const answer = asked && (await work.ask("Proving", call));
    const text = answer?.files?.["certificate.jsonl"];
    if (text) {
      download(`${asked?.family}-certificate.jsonl`, text);
      work.say(answer.warning ? `Saved. ${sentence(answer.warning)}` : "Saved.");
    } else if (answer) {
      const words = answer.status === "stopped" ? stopped(answer) : sentence(answer.warning ?? "");
      work.say(words, "doubt");
    }
  }

  /** @param {File} file */
  async function check(file) {
    work.say("");
    const answer = await work.during("Checking", async (signal) =>
      ask({ family: "certificate", verb: "verify", input_base64: await base64Of(file) }, signal),
    );
    if (answer?.verified) {
      const { puzzle, claim } = answer;
      const shown = puzzle.length > LONGEST_PUZZLE ? `${puzzle.slice(0, LONGEST_PUZZLE)}…` : puzzle;
      work.say(sentence(`verified: ${shown} ${claim}`), "good");
    } else if (answer?.status === "rejected") {
      work.say(sentence(`rejected: ${answer.explanation}`), "bad");
    } else if (answer) {
      work.say(stopped(answer), "doubt");
    }
  }

  return {
    element: panel(
      "Certificate",
      note(`A file that proves ${proves}. A small checker reads it, and trusts no solver.`),
      row(button("Save the proof", save), chooser("Verify a file…", check)),
      work.element,
    ),
    leave() {
      work.stop();
      work.say("");
    },
  };
}
