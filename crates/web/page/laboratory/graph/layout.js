/**
 * Places for a graph's vertices, by stress minimisation (Kamada and Kawai): the distance between two
 * vertices in the picture should be near their distance in the graph.
 */

/** @typedef {[x: number, y: number]} Point */
/** @typedef {{ from: number, to: number, weight?: number }} Edge */

const STARTS = 8;
const ROUNDS = 120;
const TURNS = [0, 0.3, -0.3, 0.6, -0.6, 0.9, -0.9, 1.2, -1.2];
/** Weights only shade the lengths of edges, so that none is too short for its label. */
const LENGTHS = [0.95, 1.3];

/**
 * Points within the unit square, turned so that the closest two are far apart. Vertex `left` is left of `right`.
 * @param {number} count
 * @param {Edge[]} edges
 * @param {[left: number, right: number]} ends
 * @returns {Point[]}
 */
export function layOut(count, edges, [left, right]) {
  const wanted = distances(count, edges);
  const tries = Array.from({ length: STARTS }, (_, start) => relaxed(wanted, start));
  const { points } = tries.reduce((best, it) => (it.stress < best.stress ? it : best));
  const level = Math.atan2(points[right][1] - points[left][1], points[right][0] - points[left][0]);
  const views = TURNS.map((turn) => turned(points, level + turn));
  // The first is level, and another must be clearly better.
  return views.reduce((best, it) => (closest(it) > 1.1 * closest(best) ? it : best));
}

/**
 * @param {Point[]} points
 * @param {number} angle
 * @returns {Point[]}
 */
function turned(points, angle) {
  const [cos, sin] = [Math.cos(angle), Math.sin(angle)];
  const xs = spread(points.map(([x, y]) => x * cos + y * sin));
  const ys = spread(points.map(([x, y]) => y * cos - x * sin));
  return xs.map((x, vertex) => [x, ys[vertex]]);
}

/** @param {Point[]} points */
function closest(points) {
  return Math.min(
    ...points.flatMap(([x, y], one) =>
      points.slice(0, one).map((it) => Math.hypot(it[0] - x, it[1] - y)),
    ),
  );
}

/**
 * The values from 0 to 1, or all in the middle if they hardly differ.
 * @param {number[]} values
 */
function spread(values) {
  const [least, most] = [Math.min(...values), Math.max(...values)];
  return values.map((it) => (most - least < 0.3 ? 0.5 : (it - least) / (most - least)));
}

/**
 * Between every two vertices, by Floyd and Warshall. Parts that no edge joins stand a little apart.
 * @param {number} count
 * @param {Edge[]} edges
 */
function distances(count, edges) {
  const mean = edges.reduce((sum, edge) => sum + (edge.weight ?? 1), 0) / edges.length;
  const vertices = Array.from({ length: count }, (_, vertex) => vertex);
  const table = vertices.map((one) => vertices.map((other) => (one === other ? 0 : Infinity)));
  for (const { from, to, weight = 1 } of edges) {
    const length = Math.min(LENGTHS[1], Math.max(LENGTHS[0], Math.sqrt(weight / mean) || 0));
    table[from][to] = table[to][from] = Math.min(table[from][to], length);
  }
  for (const via of vertices) {
    for (const row of table) {
      vertices.forEach((to) => (row[to] = Math.min(row[to], row[via] + table[via][to])));
    }
  }
  const apart = Math.max(...table.flat().filter(Number.isFinite)) / 2 + 1;
  return table.map((row) => row.map((it) => (Number.isFinite(it) ? it : apart)));
}

/**
 * Moves each vertex in turn to where the others want it, from one of several spirals.
 * @param {number[][]} wanted
 * @param {number} start
 */
function relaxed(wanted, start) {
  /** @type {Point[]} */
  const points = wanted.map((_, vertex) => {
    const [angle, radius] = [vertex * (2.4 + 0.73 * start), Math.sqrt(vertex + 1)];
    return [radius * Math.cos(angle), radius * Math.sin(angle)];
  });
  let stress = 0;
  for (let round = 0; round < ROUNDS; round += 1) {
    stress = 0;
    points.forEach(([x, y], vertex) => {
      let [sumX, sumY, total] = [0, 0, 0];
      points.forEach(([otherX, otherY], other) => {
        const [goal, now] = [wanted[vertex][other], Math.hypot(x - otherX, y - otherY) || 1];
        const pull = other === vertex ? 0 : 1 / goal ** 2;
        sumX += pull * (otherX + (goal * (x - otherX)) / now);
        sumY += pull * (otherY + (goal * (y - otherY)) / now);
        total += pull;
        stress += pull * (now - goal) ** 2;
      });
      points[vertex] = total > 0 ? [sumX / total, sumY / total] : [x, y];
    });
  }
  return { points, stress };
}
