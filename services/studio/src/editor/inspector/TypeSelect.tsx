import { TYPES, titleOf } from "../../model/vocabulary.ts";
import { Select } from "../../shared/controls.tsx";

const titled = (types: string[]) => Object.fromEntries(types.map((type) => [type, titleOf(type)]));
const GROUPS = Object.fromEntries(
  Object.entries(TYPES).map(([name, types]) => [name, titled(types)]),
);

export function TypeSelect({ type, onPick }: { type: string; onPick: (type: string) => void }) {
  const isListed = Object.values(TYPES).some((types) => types.includes(type));
  const options = isListed ? GROUPS : { [type]: titleOf(type), ...GROUPS };
  return <Select label="Type" value={type} options={options} onPick={onPick} />;
}
