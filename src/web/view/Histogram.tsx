// How many boards have each length.

import type { View } from "./types";
import { counted, shortestOf } from "./words";

const MOST_BARS = 48;

export function Histogram({
  views,
  onChoose,
}: {
  views: View[];
  onChoose: (range: string) => void;
}) {
  const lengths = views.map(shortestOf).filter((length) => length !== null);
  if (lengths.length === 0) return <div class="histogram" />;
  const least = lengths.reduce((one, other) => Math.min(one, other));
  const most = lengths.reduce((one, other) => Math.max(one, other));
  const width = Math.ceil((most - least + 1) / MOST_BARS);
  const counts = new Array<number>(Math.floor((most - least) / width) + 1).fill(0);
  for (const length of lengths) counts[Math.floor((length - least) / width)] += 1;
  const tallest = Math.max(...counts);
  return (
    <div class="histogram" role="group" aria-label="Boards by length">
      <span>{least}</span>
      {counts.map((count, bar) => {
        const from = least + bar * width;
        const range = width === 1 ? `${from}` : `${from}-${from + width - 1}`;
        return (
          <button
            key={bar}
            tabindex={-1}
            title={`Length ${range}: ${counted(count, "board")}`}
            style={{ "--share": count && Math.max(0.04, count / tallest) }}
            onClick={() => onChoose(range)}
          />
        );
      })}
      <span>{most}</span>
    </div>
  );
}
