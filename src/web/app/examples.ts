// A board of each kind.

import type { Kind } from "./requests";

const FIFTEEN = " 4  9  3  6\n 7 11  1  2\n15  5  .  8\n10 13 14 12";
const RUSH_HOUR = "BB.C..\nD..C.E\nDAAC.E\nD.FGGE\n..F.HH\nIII...";
const KLOTSKI = "ABBC\nABBC\nDEEF\nDGHF\nI..J";
const SHAPES = "AA.B#\nA.CB.\n.DD..\n#..E.\n->\n....#\n.....\n...AA\n#..A.";

export const KINDS: [kind: Kind, name: string, example: string][] = [
  ["tiles", "Numbered tiles", FIFTEEN],
  ["cars", "Rush Hour", RUSH_HOUR],
  ["klotski", "Klotski", KLOTSKI],
  ["blocks", "Your own blocks", SHAPES],
];

export const EXAMPLES: [name: string, text: string][] = [
  ["8-puzzle", "8 6 7\n2 5 4\n3 . 1"],
  ["15-puzzle", FIFTEEN],
  [
    "24-puzzle",
    "17  1 20  9 16\n 2 22 19 14  5\n15 21  .  3 24\n23 18 13 12  7\n10  8  6  4 11\n-> first",
  ],
  ["Cars", RUSH_HOUR],
  ["Red donkey", KLOTSKI],
  ["Shapes", SHAPES],
  ["Colours", "rgrg\nrg.b\nbbgr\n->\nrrrr\ngggg\nbbb.\nwith single"],
];
