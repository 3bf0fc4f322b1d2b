// What a panel puts on the map for as long as it is open.

import type { Difference } from "@cotile/sdk/messages";
import { useEffect } from "preact/hooks";
import type { Editor } from "../../editor/editor";
import { marksRoundUnion } from "../../render/overlays/marks";
import type { ColouredMarks, Side } from "../../review/comparison";
import { messageOf } from "../controls/problem";
import { toast } from "../controls/toasts";

const changeColour = "#ffe066";

/** `marks` is called again when one of `inputs` becomes another value. */
export function useMarks({ comparison }: Editor, marks: () => readonly ColouredMarks[], inputs: unknown[]) {
  useEffect(() => {
    comparison.marks.value = marks();
    return () => {
      comparison.marks.value = [];
    };
  }, [comparison, ...inputs]);
}

/** Offers two states to flip between. The first one in view is the open map, if it is one of them. */
export function useSides({ comparison }: Editor, before: Side, after: Side) {
  useEffect(() => {
    comparison.shownIndex.value = before.state.version || before.state.fork ? 1 : 0;
    return comparison.open(before, after, (error) => toast("problem", messageOf(error)));
  }, [comparison, JSON.stringify([before, after])]);
}

/** They have no wash, so that both states are seen in their own colours. */
export function marksOfDifference({ session }: Editor, difference: Difference | undefined): ColouredMarks {
  const { areas = [], items = [] } = difference ?? {};
  return {
    marks: marksRoundUnion(session, [...areas, ...items.flatMap(({ cells }) => cells ?? [])]),
    colour: changeColour,
  };
}
