import { IconChevronLeft, IconChevronRight } from "@tabler/icons-preact";
import { Button } from "../shared/controls.tsx";

export const PAGE = 50;

type Props = {
  /** For the way back, and the way on. */
  labels: [string, string];
  offset: number;
  hasMore: boolean;
  onOffset: (offset: number) => void;
};

export function Pager({ labels: [back, on], offset, hasMore, onOffset }: Props) {
  return offset || hasMore ? (
    <div class="row">
      <Button
        icon={IconChevronLeft}
        label={back}
        disabled={!offset}
        onClick={() => onOffset(offset - PAGE)}
      />
      <Button
        icon={IconChevronRight}
        label={on}
        disabled={!hasMore}
        onClick={() => onOffset(offset + PAGE)}
      />
    </div>
  ) : null;
}
