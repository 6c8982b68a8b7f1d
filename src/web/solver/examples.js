// A board of each kind. The page opens on the first.

/** @type {[name: string, text: string][]} */
export const EXAMPLES = [
  ["Rush Hour", "BB.C..\nD..C.E\nDAAC.E\nD.FGGE\n..F.HH\nIII..."],
  ["Klotski", "ABBC\nABBC\nDEEF\nDGHF\nI..J"],
  ["8-puzzle", "8 6 7\n2 5 4\n3 . 1"],
  ["15-puzzle", " 4  9  3  6\n 7 11  1  2\n15  5  .  8\n10 13 14 12"],
  [
    "24-puzzle",
    "17  1 20  9 16\n 2 22 19 14  5\n15 21  .  3 24\n23 18 13 12  7\n10  8  6  4 11\n-> first",
  ],
  ["Letters", "ABCD\nJ.KG\nFEOH\nIMNL\n->\nABCD\nEFGH\nIJKL\nMNO."],
  ["Colours", "rgrg\nrg.b\nbbgr\n->\nrrrr\ngggg\nbbb.\nwith single"],
  ["Shapes and walls", "AA.B#\nA.CB.\n.DD..\n#..E.\n->\n....#\n.....\n...AA\n#..A."],
];
