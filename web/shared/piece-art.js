// The pictures of pieces: the built-in ones, those of the catalogue, and one for each slot that stands in for any other.
// `currentColor` is the piece's own colour.

import { box, closed, disc, discs, line, moved, path, polygon, solid, sparkle } from "./strokes.js";

const LOCK_BARS = "M7 7H93V93H7ZM29 7V93M71 7V93";
const CAGE_BARS = "M9 92V40C9 -4 91 -4 91 40V92M34 92V40Q34 14 50 7Q66 14 66 40V92";
const VINE = "M10 94C0 60 22 40 9 10C40 20 60 0 92 10C80 40 102 62 90 91C60 80 40 100 10 94M10 66C40 76 60 30 90 38";
const JETS = "M50 52V22M50 34C44 0 16 8 17 40M50 34C56 0 84 8 83 40";
const ROPES = "M16 0Q4 18 15 34T13 68T17 100M84 0Q96 18 85 34T87 68T83 100M14 62Q50 88 86 56";
const SLAB = box(2, 2, 96, 96, 9);
const PANE = box(4, 4, 92, 92, 14);

/** @param {number} turns @param {number} radius */
function spiral(turns, radius) {
  const points = Array.from({ length: 24 * turns + 1 }, (_, index) => {
    const [angle, reach] = [(index * Math.PI) / 12, (radius * index) / (24 * turns)];
    return [50 + reach * Math.cos(angle), 50 + reach * Math.sin(angle)];
  });
  return `M${points.join("L")}`;
}

/** @param {number[]} place Its x and y, and its turn in degrees. */
function leaf([x, y, turn]) {
  const blade = path("M0 -14L6 -5L14 -5L9 4L10 11L0 8L-10 11L-9 4L-14 -5L-6 -5Z", "#3fbf55", "#0f4d22", 2.5);
  return moved(`translate(${x} ${y}) rotate(${turn})`, blade, line("M0 6V-7", "#b6f5a8", 1.5));
}

/** A mark's picture, shrunk into the corner of its tile, with a rim that sets it off from any colour. @param {string} outline @param {Element[]} parts */
function badge(outline, ...parts) {
  return [moved("translate(43 43) scale(.58)", path(outline, "#fff", "#fff", 15), ...parts)];
}

/** A pinwheel's blades. One with no colour is spent. @param {(string | undefined)[]} colors */
export function pinwheelBlades(colors) {
  const blades = (colors.length ? colors : Array(4).fill("currentColor")).map((color, index, all) => moved(
    `translate(50 44) rotate(${20 + (360 * index) / all.length})`,
    path("M0 0L-4 -42Q30 -38 27 -12Z", color ?? "#4a4470", "#1b0f45"),
    path("M0 0L-4 -42Q12 -24 27 -12Z", color ? "#ffffff55" : "#ffffff11"),
  ));
  return [...blades, path(disc(50, 44, 6), "url(#gold)", "#6b3d00", 2.5)];
}

/** @returns {Record<string, Element[]>} */
function marks() {
  const key = `${disc(30, 30, 24)}M42 52L78 90L92 78L84 70L91 63L83 55L76 62L53 41Z`;
  const pot = "M34 8H66V26Q90 34 90 60V92H10V60Q10 34 34 26Z";
  const bells = discs([20, 20, 16], [80, 20, 16]);
  const leaves = discs([31, 29, 21], [69, 29, 21], [31, 65, 21], [69, 65, 21]);
  return {
    key: badge(key, path(key, "url(#gold)", "#6b3d00", 5), path(disc(28, 28, 9), "#6b3d00")),
    inkpot: badge(
      pot,
      solid(pot, "#2d2a6e", "#0c0820"),
      path(box(30, 2, 40, 18, 5), "#dfa05a", "#47230a", 4),
      path("M50 38Q68 62 66 70A16 15 0 0 1 34 70Q32 62 50 38Z", "#7df3ff"),
    ),
    alarm: badge(bells + disc(50, 56, 40), path(bells, "url(#gold)", "#6b3d00", 4), path(disc(50, 56, 40), "#fff", "#e8173f", 9), line("M50 32V56L66 66", "#241760", 6)),
    clover: badge(
      leaves,
      line("M50 50Q52 84 66 97", "#0f4d22", 8),
      path(leaves, "#2fb84a", "#0f4d22", 4),
      path(disc(50, 47, 13), "#2fb84a"),
      line("M32 30L68 64M68 30L32 64", "#b6f5a8", 4),
    ),
  };
}

/** @returns {Record<string, Record<string, Element[]>>} By slot, then by name. */
function catalogue() {
  return {
    body: {
      mould: [
        solid("M12 24Q6 4 28 8Q40 -1 54 7Q72 0 80 12Q99 14 93 36Q101 50 93 62Q100 88 78 90Q66 101 50 93Q32 101 22 90Q0 88 7 64Q-2 44 12 24Z", "#5f8f6b", "#1f3d2c"),
        path(discs([32, 32, 14], [68, 62, 16], [70, 27, 8], [29, 70, 10]), "#9cc79a", "#3c6649", 2.5),
        path(discs([30, 30, 6], [66, 60, 7], [69, 26, 3], [28, 69, 4], [51, 45, 2.5], [48, 82, 3], [16, 51, 2.5], [51, 16, 2.5]), "#e9f7d4"),
      ],
      fountain: [
        solid("M40 70H60L64 84H78V95H22V84H36Z", "#8d93ad", "#2b3350"),
        line(JETS, "#1f3d2c", 12),
        line(JETS, "#9cd69a", 7),
        solid("M5 52H95Q90 78 50 78Q10 78 5 52Z", "#aab1cc", "#2b3350"),
        path("M5 52Q50 38 95 52Q84 58 76 58Q72 72 66 59H40Q33 76 27 58Q14 57 5 52Z", "#6fa878", "#1f3d2c", 2.5),
        path(discs([50, 9, 5]), "#e9f7d4", "#1f3d2c", 2),
      ],
      swirl: [solid(disc(50, 50, 42), "#2a2238", "#b9a8dd"), line(spiral(3, 35), "#8b7bb0", 5), line("M19 38A33 33 0 0 1 38 19", "#ffffffbb", 3)],
      cake: [
        path("M2 84Q50 70 98 84Q98 97 50 97Q2 97 2 84Z", "url(#steel)", "#2b3350", 2),
        solid("M11 56H89V82Q50 95 11 82Z", "#c8834a", "#5e300e"),
        line("M13 73Q50 85 87 73", "#fff1d6", 4),
        path("M10 56Q50 42 90 56V63Q84 72 78 65Q71 76 64 67Q57 78 50 68Q43 78 36 67Q29 76 22 65Q16 72 10 63Z", "#ff8fc7", "#a3205f", 2),
        solid("M27 33H73V52Q50 60 27 52Z", "#c8834a", "#5e300e"),
        path("M25 33Q50 22 75 33V39Q69 47 63 41Q56 50 50 42Q44 50 37 41Q31 47 25 39Z", "#fff6ea", "#b98a66", 2),
        path(box(47, 14, 6, 18, 2), "#7df3ff", "#0b3a66", 1.5),
        path("M50 1Q58 11 50 14Q42 11 50 1Z", "url(#gold)", "#ff6a00", 1.5),
        path(discs([19, 55, 3.5], [81, 55, 3.5], [35, 31, 3], [65, 31, 3]), "#e8173f", "#6d0a25", 1.2),
      ],
      gift: [
        solid(box(14, 42, 72, 51, 5), "#18b9b0", "#064a4d"),
        solid(box(8, 28, 84, 19, 5), "#3fe0d0", "#064a4d"),
        path("M42 28H58V93H42Z", "url(#gold)", "#8a5200", 2.5),
        path("M50 27C30 -8 6 22 34 28ZM50 27C70 -8 94 22 66 28Z", "url(#gold)", "#8a5200"),
        path(disc(50, 26, 7), "#ffcb2e", "#8a5200", 2.5),
      ],
      paintbox: [
        line("M34 22V11H66V22", "#dfe6ff", 6),
        solid(box(6, 20, 88, 73, 10), "currentColor", "#1b0f45"),
        path("M8 42V30Q8 22 16 22H84Q92 22 92 30V42Q86 52 81 42Q76 38 72 44Q67 52 62 42H36Q30 56 24 42Q16 48 8 42Z", "#ffffffcc"),
        line("M24 82L50 62", "#47230a", 9),
        line("M24 82L50 62", "#f0b96f", 5),
        path("M47 58Q58 46 70 49Q66 64 54 68Z", "#fff", "#1b0f45", 2.5),
      ],
      mailbox: [
        solid("M42 68H58V96H42Z", "#c47c34", "#47230a"),
        solid("M10 72V36Q10 8 40 8H54Q84 8 84 36V72Z", "#3c66e0", "#111f5c"),
        path(box(22, 28, 50, 10, 4), "#111f5c"),
        path("M28 35H66V60H28Z", "#fff", "#111f5c", 2),
        line("M28 35L47 50L66 35", "#8490b3", 2),
        line("M85 56V12", "#dfe6ff", 4),
        path("M85 8H99V24H85Z", "#ff4d6d", "#6d0a25", 2),
      ],
      boulder: [
        solid("M30 11L64 7L88 28L95 62L76 90L32 93L7 68L9 34Z", "#8b8a99", "#2c2a3d"),
        path("M30 13L63 9L70 30L42 44L12 35Z", "#ffffff38"),
        path("M93 62L75 88L33 91L58 66Z", "#1b0f4533"),
        line("M42 44L58 66L92 62M42 44L70 30M24 60L32 66L29 76", "#4a485e", 2.5),
      ],
      biscuit: [
        solid(closed(polygon(32, [44, 41])), "#e7b263", "#7a4514"),
        line(disc(50, 50, 33), "#c98c3c", 2),
        path(discs([36, 34, 6], [62, 32, 5], [68, 56, 6.5], [46, 53, 4], [30, 61, 5], [51, 73, 5.5]), "#55290e"),
      ],
      pillar: [
        solid("M21 20H79V80H21Z", "#dcd9e8", "#45415e"),
        line("M33 27V74M44 27V74M56 27V74M67 27V74", "#938eb0", 3.5),
        solid("M6 4H94V15L84 23H16L6 15ZM6 96H94V85L84 77H16L6 85Z", "#efedf7", "#45415e"),
      ],
      hive: [
        ...[[14, 70, 72], [7, 50, 86], [13, 30, 74], [28, 10, 44]].map(([x, y, width]) => solid(box(x, y, width, 23, 11), "#f2b233", "#7a4514")),
        path("M38 92V78a12 12 0 0 1 24 0V92Z", "#3b1d07"),
        path(discs([76, 11, 6], [87, 12, 6]), "#e8fbff", "#5a7d99", 1.5),
        path(box(70, 14, 24, 15, 7), "#ffe14d", "#2a1a05", 2),
        line("M79 15V28M86 15V28", "#2a1a05", 3),
      ],
      keg: [
        solid("M24 10H76Q98 52 76 94H24Q2 52 24 10Z", "#b5442e", "#45120a"),
        line("M40 11Q32 52 40 93M60 11Q68 52 60 93", "#45120a88", 2),
        path("M19 21H81L84 30H16ZM16 74H84L81 83H19Z", "url(#steel)", "#2b3350", 2.5),
        path(closed(polygon(16, [19, 10], 0, 52)), "url(#gold)", "#45120a", 2),
      ],
      nest: [
        solid("M31 58C26 4 74 4 69 58Z", "#bdeef5", "#2c6470"),
        path(discs([44, 32, 2.5], [57, 38, 3], [52, 25, 1.8], [41, 44, 2]), "#5aa3b0"),
        solid("M5 48Q50 62 95 48Q96 92 50 92Q4 92 5 48Z", "#96561f", "#3f1f08"),
        line("M2 54Q40 74 90 58M12 70Q56 66 98 46M12 66Q50 88 90 68M26 84Q56 74 84 78M3 44L30 60", "#e0ab62", 3),
      ],
      chest: [
        solid("M8 46V36Q8 14 30 14H70Q92 14 92 36V46Z", "#b5692a", "#3f1f08"),
        solid(box(8, 46, 84, 44, 5), "#8f4e1b", "#3f1f08"),
        path("M20 16H31V90H20ZM69 16H80V90H69ZM7 42H93V51H7Z", "url(#gold)", "#6b3d00", 2),
        path(box(38, 37, 24, 31, 7), "url(#gold)", "#6b3d00", 2.5),
        path(`${disc(50, 48, 5)}M48 50L46 62H54L52 50Z`, "#3f1f08"),
      ],
      cannon: [
        path(disc(8, 46, 6), "#4b4f73", "#0c0820"),
        solid("M34 23L88 33V59L34 69C2 69 2 23 34 23Z", "#5b608a", "#0c0820"),
        path(`${box(82, 27, 15, 38, 5)}${box(56, 25, 7, 42, 3)}`, "url(#gold)", "#0c0820", 2.5),
        line("M18 41Q22 32 34 31L50 34", "#ffffff88", 3.5),
        path(disc(40, 74, 21), "#5e300e", "#2a1505"),
        line(`${disc(40, 74, 17)}M23 74H57M40 57V91M28 62L52 86M52 62L28 86`, "#e0ab62", 4),
        path(disc(40, 74, 6), "url(#gold)", "#47230a", 2),
      ],
      pinwheel: [line("M50 44V95", "#1b0f45", 10), line("M50 44V95", "#f0b96f", 5)],
      egg: [
        solid("M50 6C72 6 86 40 86 60C86 104 14 104 14 60C14 40 28 6 50 6Z", "#fff1d6", "#8a6a3c"),
        path(discs([36, 28, 3], [62, 22, 2.5], [70, 40, 3.5], [28, 72, 4], [50, 82, 3], [70, 74, 4.5], [50, 38, 2]), "#d2a566"),
        line("M16 54L28 46L39 60L51 48L62 61L73 50L85 57", "#6b4a20", 3.5),
      ],
      balloon: [
        line("M34 62L42 82M66 62L58 82", "#f0d9b0", 2.5),
        solid("M50 3C96 3 92 44 62 68H38C8 44 4 3 50 3Z", "#fff6ea", "#6d0a35"),
        path("M50 4C22 8 24 44 41 67H46C36 40 38 12 50 4ZM50 4C78 8 76 44 59 67H54C64 40 62 12 50 4Z", "#ff4d8d"),
        line("M22 46Q50 56 78 46", "#38c8ff", 5),
        solid("M37 79H63L60 96H40Z", "#c47c34", "#47230a"),
      ],
      crab: [
        ...[["#5c1a05", 9], ["#ff7a45", 4.5]].map(([color, width]) => (
          line("M24 62L7 66M26 72L10 82M34 78L24 93M76 62L93 66M74 72L90 82M66 78L76 93M28 54L17 36M72 54L83 36M42 46V34M58 46V34", String(color), Number(width))
        )),
        solid("M18 40C-4 30 4 8 14 6L18 22L27 8C38 18 34 36 18 40ZM82 40C104 30 96 8 86 6L82 22L73 8C62 18 66 36 82 40Z", "#ff6a35", "#5c1a05"),
        solid("M19 62C19 36 81 36 81 62C81 90 19 90 19 62Z", "#ff6a35", "#5c1a05"),
        path(discs([42, 33, 7], [58, 33, 7]), "#fff", "#5c1a05", 2),
        path(discs([43, 34, 3], [57, 34, 3]), "#1b0f45"),
        line("M41 64Q50 72 59 64", "#5c1a05"),
      ],
      acorn: [
        line("M50 22Q50 10 58 5", "#3f1f08", 7),
        solid("M22 44C18 74 36 86 50 96C64 86 82 74 78 44Z", "#b5692a", "#3f1f08"),
        line("M32 58Q33 71 42 79", "#ffffff88", 4),
        solid("M13 48C10 12 90 12 87 48Q50 58 13 48Z", "#6b4423", "#2a1505"),
        line("M22 40l7 6l7 -5l7 7l7 -6l7 6l7 -7l7 5l7 -6M29 30l7 5l7 -6l7 6l7 -6l7 6l7 -5", "#b98a56", 2.5),
      ],
      pear: [
        line("M50 20Q50 10 44 4", "#5a2d0c", 5),
        solid("M50 16C66 16 64 36 73 48C96 76 74 96 50 96C26 96 4 76 27 48C36 36 34 16 50 16Z", "#c6dc4a", "#4a5c0e"),
        path(disc(64, 72, 11), "#ff9a3c66"),
        line("M33 56Q25 66 28 77", "#ffffffbb", 4.5),
        path("M52 16Q60 -2 82 5Q74 24 52 16Z", "#3fbf55", "#0f4d22", 2.5),
      ],
    },
    cover: {
      ...marks(),
      curtain: [
        path("M1 1H99V99H1Z", "currentColor"),
        path("M1 1H99V99H1Z", "#1b0f4566"),
        path([4, 28, 52, 76].map((x) => `M${x} 4h5Q${x + 13} 50 ${x + 9} 97h-9Q${x + 4} 50 ${x} 4Z`).join(""), "#ffffff30"),
        path([18, 42, 66, 90].map((x) => `M${x} 4h4Q${x + 9} 50 ${x + 7} 97h-7Q${x + 3} 50 ${x} 4Z`).join(""), "#0a052655"),
        path("M1 1H99V10Q83 22 66 10Q50 22 34 10Q17 22 1 10Z", "currentColor", "#ffcb2e", 1.5),
        path("M1 95H99V99H1Z", "#ffcb2e"),
      ],
      vine: [
        line(ROPES, "#2a2a0c", 8),
        line(ROPES, "#9aa544", 4),
        line("M15 30q14 -2 12 -12q-3 -6 -7 -1M85 80q-14 2 -12 11q3 6 7 1", "#c9e07a", 2.5),
        path("M86 32Q68 32 68 16Q86 14 86 32ZM14 80Q32 78 33 94Q15 97 14 80Z", "#7fae4a", "#2a2a0c", 2),
      ],
      cage: [
        line(CAGE_BARS, "#3b2400", 8),
        line(CAGE_BARS, "#f2c14e", 4.5),
        path(box(4, 86, 92, 11, 4), "url(#gold)", "#3b2400", 2.5),
        path(disc(50, 7, 6), "url(#gold)", "#3b2400", 2.5),
      ],
      glaze: [
        path(PANE, "#ffeef6c8", "#fff"),
        path("M4 40V18Q4 4 18 4H82Q96 4 96 18V34Q88 50 80 32Q72 24 66 38Q58 60 50 36Q44 24 36 34Q28 50 20 32Q10 50 4 40Z", "#fff", "#e9b8d2", 2),
        line("M18 17L26 13M62 20L70 23", "#ff6fb5", 4),
        line("M40 14L47 19M79 13L85 18", "#38c8ff", 4),
      ],
      ice: [
        path(box(4, 4, 92, 92, 9), "#a5e8ff38", "#e2faff", 4),
        path("M6 6H94L83 17H17V83L6 94Z", "#ffffff77"),
        path("M94 94H6L17 83H83V17L94 6Z", "#4fb4ec77"),
        line("M24 46L46 24M24 60L60 24M66 78L78 66", "#ffffffaa", 3.5),
        sparkle(84, 16, 11),
      ],
      fuse: [
        line(disc(50, 52, 42), "#0c0820", 10),
        line(disc(50, 52, 42), "#ff5a3c", 4.5),
        line("M76 20L82 14", "#0c0820", 14),
        path(closed(polygon(14, [14, 6], 0, 10).map(([x, y]) => [x + 37, y])), "url(#gold)", "#ff6a00", 1.5),
      ],
      ivy: [
        line(VINE, "#0f4d22", 8),
        line(VINE, "#58a83c", 4),
        ...[[14, 15, -40], [60, 11, 20], [88, 38, 80], [84, 86, 140], [36, 89, 190], [12, 62, -80]].map(leaf),
      ],
    },
    floor: {
      syrup: [
        path(SLAB, "#c9701acc", "#ffbf5e", 2.5),
        line("M9 30V19Q9 9 19 9H38M70 91H81Q91 91 91 81", "#ffe9b8cc", 4),
        line(discs([86, 15, 4], [14, 85, 5]), "#ffdf9e", 2),
      ],
      sand: [
        path(SLAB, "#cdb078", "#8f7442", 2.5),
        line("M7 22Q20 12 34 20T62 18T93 20M7 52Q20 42 34 50T62 48T93 50M7 82Q20 72 34 80T62 78T93 80", "#e9d5a4", 3),
        path(discs([12, 10, 1.8], [88, 34, 1.8], [14, 66, 1.8], [84, 91, 1.8], [30, 92, 1.8], [78, 9, 1.8]), "#8f7442"),
      ],
      planter: [
        path(box(3, 3, 94, 80, 12), "#3a2214", "#d9734a", 4),
        solid("M7 80H93L88 98H12Z", "#c25e36", "#5c220c"),
        solid(box(1, 70, 98, 15, 5), "#e8855a", "#5c220c"),
        path("M12 26Q4 14 12 8Q22 14 12 26ZM88 26Q96 14 88 8Q78 14 88 26Z", "#7ed36a"),
      ],
      grass: [
        path(SLAB, "#2f7a36", "#174a1e", 2.5),
        line([[14, 20], [86, 22], [50, 14], [12, 58], [88, 60], [48, 56], [16, 93], [54, 94], [85, 93]].map(([x, y]) => `M${x - 6} ${y - 8}L${x - 3} ${y}M${x} ${y - 11}V${y}M${x + 6} ${y - 8}L${x + 3} ${y}`).join(""), "#7ed36a", 2.5),
      ],
    },
    buried: {
      figurine: [
        solid("M36 40H64Q80 60 76 82H24Q20 60 36 40Z", "#4fc596", "#0d4a35"),
        solid(box(16, 80, 68, 15, 4), "#3aa57a", "#0d4a35"),
        solid("M30 24L29 4L42 11H58L71 4L70 24C70 52 30 52 30 24Z", "#6fdcae", "#0d4a35"),
        line("M38 25q4 4 8 0M54 25q4 4 8 0M46 34q4 4 8 0M43 62V79M57 62V79", "#0d4a35", 2.5),
        path(disc(50, 52, 5), "url(#gold)", "#6b3d00", 2),
      ],
      fossil: [
        solid(disc(50, 50, 42), "#f1e2c0", "#5c4526"),
        line(polygon(18, [41]).map(([x, y]) => `M${x} ${y}L${50 + (x - 50) * 0.25} ${50 + (y - 50) * 0.25}`).join(""), "#c2a672", 2),
        line(spiral(2.5, 41), "#5c4526", 3.5),
      ],
    },
  };
}

/** Named `slot-name`, or for any other piece, `slot`. @returns {Record<string, Element[]>} */
export function piecePictures() {
  const named = Object.entries(catalogue()).flatMap(([slot, pictures]) => Object.entries(pictures).map(([name, parts]) => [`${slot}-${name}`, parts]));
  return {
    ...Object.fromEntries(named),
    "body-crate": [
      path("M7 7H93V93H7Z", "url(#wood)", "#47230a", 5),
      path("M20 20H80V80H20Z", "#96561f", "#5e300e"),
      path("M40 21V79M60 21V79", "none", "#5e300e", 2),
      path("M20 69L69 20H80V31L31 80H20Z", "url(#wood)", "#5e300e", 2.5),
      path([13.5, 86.5].flatMap((x) => [disc(x, 13.5, 2.5), disc(x, 86.5, 2.5)]).join(""), "#47230a"),
    ],
    bands: [path("M5 5H34V17H17V34H5ZM95 5H66V17H83V34H95ZM5 95H34V83H17V66H5ZM95 95H66V83H83V66H95Z", "url(#steel)", "#2b3350", 2.5)],
    "cover-lock": [
      path(LOCK_BARS, "none", "#171a33aa", 6.5),
      path(LOCK_BARS, "none", "url(#steel)", 4),
      path("M43 76V70a7 7 0 0 1 14 0V76", "none", "#fff", 4),
      path("M37 75H63V96H37Z", "url(#gold)", "#6b3d00", 2.5),
      path("M50 82V89", "none", "#6b3d00", 4),
    ],
    "floor-jelly": [
      path("M18 4H82Q96 4 96 18V82Q96 96 82 96H18Q4 96 4 82V18Q4 4 18 4Z", "url(#jam)", "#ffd0ef"),
      path("M12 32V21Q12 12 21 12H36", "none", "#ffffffcc", 4),
    ],
    body: [solid(box(6, 6, 88, 88, 16), "currentColor", "#1b0f45"), path(box(18, 18, 64, 64, 10), "#1b0f4533", "#ffffff66", 2.5)],
    cover: [line(PANE, "#1b0f45", 9), line(`${PANE}M4 70L30 96M70 4L96 30M70 96L96 70`, "currentColor", 5.5), path(disc(19, 19, 17), "currentColor", "#1b0f45", 2.5)],
    mark: [path(disc(75, 75, 21), "currentColor", "#fff", 4)],
    veil: [path(PANE, "#e6e0ffc8")],
    floor: [path(SLAB, "currentColor"), path(SLAB, "#1b0f4577", "currentColor")],
    buried: [solid(closed(polygon(8, [48], 0.5)), "currentColor", "#1b0f45"), line(closed(polygon(8, [38], 0.5)), "#ffffffaa", 2.5)],
  };
}
