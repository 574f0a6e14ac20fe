// Levels for the tests. With its seed each plays the same way every time.

const at = (row, col, more) => ({ row, col, ...more });
const BESIDE = ["beside", "blast"];
const UNDER = ["match", "blast"];

/** The right side fills only through portals, and the cells under the pillars only by slides. */
export const CAVERN = {
  shape: ["####.###", "####.###", "####.###", "####.###", "####.###", "####.###", "####.###"],
  gravity: "slide",
  colors: 4,
  spawners: [0, 1, 2, 3].map((col) => at(0, col)),
  portals: [1, 2, 3].map((col) => ({ from: at(6, col), to: at(0, col + 4) })),
  walls: [{ from: at(3, 5), to: at(4, 5) }],
  pieces: [
    { name: "mould", slot: "body", hit_by: BESIDE, spreads: true, at: [at(0, 0, { layers: 9 }), at(6, 0, { layers: 9 })] },
    { name: "pillar", slot: "body", at: [at(2, 2), at(2, 6)] },
    { name: "Old pot", slot: "body", hit_by: ["blast"], falls: true, at: [at(4, 3, { layers: 2 })] },
  ],
  power_ups: true,
  specials: [at(5, 6, { kind: "bomb" }), at(3, 3, { kind: "row" }), at(1, 7, { kind: "column" })],
  allow_specials: ["line", "bomb"],
  goals: [{ kind: "special", special: "line", count: 2 }, { kind: "color", color: "R", count: 18 }],
  end_bonus: { points: 100, fire: true },
  move_limit: 12,
  seed: "cavern",
};

/** Every slot, a conveyor, and a lane that turns. */
export const FACTORY = {
  shape: ["#@#####", "#######", "#######", "#######", "#######", "######_", "#######"],
  gravity: "stop",
  directions: [...Array(6).fill("vvvvvvv"), ">>>>>>v"],
  exits: [at(6, 6)],
  conveyors: [{ cells: [0, 1, 2, 3, 4].map((col) => at(2, col)) }],
  locks: ["0000000", "0000000", "0010000", "0000000", "0000000", "0000000", "0000000"],
  tables: [{ name: "default", entries: [..."RGBYPO"].map((tile) => ({ tile, weight: 3 })).concat({ piece: "ice" }) }],
  pieces: [
    { name: "cake", slot: "body", hit_by: BESIDE, leaves: { blast: "bomb" }, at: [at(3, 5, { rows: 2, cols: 2, layers: 2 })] },
    { name: "ice", slot: "cover", hit_by: UNDER, falls: true, swaps: true, at: [at(1, 3), at(4, 1, { layers: 2 })] },
    { name: "fuse", slot: "cover", falls: true, swaps: true, countdown: 12, at: [at(0, 6)] },
    { name: "syrup", slot: "floor", coats: true, at: [at(3, 2), at(3, 3)] },
    { name: "sand", slot: "floor", hit_by: UNDER, at: [at(5, 2), at(5, 3)] },
    { name: "fossil", slot: "buried", at: [at(5, 2, { cols: 2 })] },
  ],
  colors: 5,
  goals: [{ kind: "piece", name: "fossil" }, { kind: "coat", name: "syrup" }, { kind: "locks" }, { kind: "score", count: 1e9 }],
  boosters: { hammer: 1, shuffle: 1, row: 1, column: 1, free_swap: 1 },
  seed: "factory",
};

/** A piece for each thing that reactions add to a step. */
export const MENAGERIE = {
  rows: 8,
  cols: 8,
  colors: 4,
  gravity: "stop",
  walls: [4, 5, 6, 7].map((col) => ({ from: at(6, col), to: at(7, col) })),
  pieces: [
    { name: "cannon", slot: "body", hit_by: BESIDE, endless: true, passes: true, reactions: [{ on: "hit", every: 2, blast: "row" }], at: [at(3, 0), at(7, 3)] },
    { name: "pinwheel", slot: "body", hit_by: BESIDE, colors: [..."RGBY"], passes: true, at: [at(4, 4)] },
    { name: "blue curtain", slot: "cover", hit_by: [{ by: "cleared", color: "B" }], hides: true, passes: true, at: [at(1, 6, { rows: 2, cols: 2, layers: 300 })] },
    { name: "crab", slot: "body", passes: true, reactions: [{ on: "move", step: "random", count: 3 }], at: [at(1, 1), at(1, 2)] },
    { name: "balloon", slot: "body", passes: true, exits: [at(3, 5)], reactions: [{ on: "move", step: "upstream" }], at: [at(6, 5)] },
    { name: "clover", slot: "cover", shields: false, reactions: [{ on: "break", add: { moves: 2 } }], at: [{ count: 6 }] },
    { name: "bud", slot: "body", passes: true, reactions: [{ on: "move", put: { piece: "ripe bud" } }], at: [at(0, 4)] },
    { name: "ripe bud", slot: "body", hit_by: BESIDE, falls: true },
    { name: "planter", slot: "floor", pins: ["swap", "fall"], reactions: [{ on: "empty", put: { tile: "same" } }], at: [4, 5, 6, 7].map((col) => at(7, col)) },
    { name: "sand", slot: "floor", hit_by: UNDER, at: [0, 1, 2, 3].flatMap((col) => [at(5, col), at(6, col)]) },
    { name: "figurine", slot: "buried", at: [{ count: 2, cols: 2, within: "sand" }] },
  ],
  allow_specials: ["line", "bomb"],
  goals: [{ kind: "layers", name: "blue curtain" }, { kind: "combination", name: "bomb_bomb", count: 1 }, { kind: "piece", name: "figurine" }],
  move_limit: 20,
  seed: "menagerie",
};
