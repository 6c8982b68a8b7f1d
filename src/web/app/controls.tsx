// Small controls that several screens use.

import type { Metric } from "../view/types";
import { METRICS } from "../view/words";
import { openFiles } from "./batch";
import { chooseMetric } from "./entering";
import type { Forms } from "./requests";
import { report } from "./store";

interface ChoiceProps<T extends string> {
  label: string;
  value: T;
  options: [value: T, name: string][];
  onChoose: (value: T) => void;
}

export function Select<T extends string>({ label, value, options, onChoose }: ChoiceProps<T>) {
  return (
    <select
      aria-label={label}
      value={value}
      onChange={(event) => onChoose(event.currentTarget.value as T)}
    >
      {options.map(([value, name]) => (
        <option key={value} value={value}>
          {name}
        </option>
      ))}
    </select>
  );
}

/** A few buttons, of which one is pressed. */
export function Segments<T extends string>({ label, value, options, onChoose }: ChoiceProps<T>) {
  return (
    <div class="segments" role="group" aria-label={label}>
      {options.map(([own, name]) => (
        <button key={own} aria-pressed={own === value} onClick={() => onChoose(own)}>
          {name}
        </button>
      ))}
    </div>
  );
}

export function Check({
  label,
  isOn,
  onToggle,
}: {
  label: string;
  isOn: boolean;
  onToggle: () => void;
}) {
  return (
    <label class="row">
      <input type="checkbox" checked={isOn} onChange={onToggle} />
      {label}
    </label>
  );
}

export function MetricChoice({ forms }: { forms: Forms }) {
  const metric = forms.view.metric!;
  const options = [...new Set([...forms.metrics, metric])].map((own): [Metric, string] => [
    own,
    METRICS[own],
  ]);
  return (
    <div class="row labelled">
      <span>A move is</span>
      <Select label="A move is" value={metric} options={options} onChoose={chooseMetric} />
    </div>
  );
}

export function OpenFiles({ name }: { name: string }) {
  const open = (input: HTMLInputElement) => {
    openFiles([...input.files!]).catch(report);
    // Otherwise choosing the same file again would be no change.
    input.value = "";
  };
  return (
    <label class="button">
      {name}
      <input type="file" multiple onChange={(event) => open(event.currentTarget)} />
    </label>
  );
}
