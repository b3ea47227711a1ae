/** The graphs that the lesson offers. */

/**
 * @typedef {object} Example
 * @property {string} title
 * @property {string} input
 * @property {string} estimates
 * @property {string} from
 * @property {string} to
 * @property {"" | "1"} directed
 */

/** @param {string} rows With spaces between them. */
const lines = (rows) => rows.replaceAll(" ", "\n");

/** @type {Example[]} The first is the default. */
export const EXAMPLES = [
  {
    title: "Heron Island",
    input: lines(
      "Harbour,Mill,5 Harbour,Orchard,5 Harbour,Marsh,9 Mill,Orchard,5 Mill,Quarry,6 Orchard,Ford,6 Marsh,Chapel,7 " +
        "Ford,Chapel,5 Ford,Lighthouse,12 Quarry,Tower,4 Chapel,Dunes,5 Tower,Lighthouse,5 Dunes,Lighthouse,5",
    ),
    estimates: lines(
      "Harbour,14 Mill,11 Orchard,10 Marsh,12 Quarry,7 Ford,6 Chapel,7 Tower,4 Dunes,4 Lighthouse,0",
    ),
    from: "Harbour",
    to: "Lighthouse",
    directed: "",
  },
  {
    title: "Estimates that make A* reopen a vertex",
    input: lines("S,A,1 S,B,2 A,C,1 B,C,2 C,G,5"),
    estimates: lines("S,0 A,5 B,1 C,1 G,0"),
    from: "S",
    to: "G",
    directed: "1",
  },
  {
    title: "An estimate that is too high",
    input: lines("S,A,2 S,B,3 A,G,6 B,G,2"),
    estimates: lines("S,4 A,3 B,9 G,0"),
    from: "S",
    to: "G",
    directed: "1",
  },
];
