// For deciding what to offer a member. The server lists their rights in a welcome and in `Api.me`.

import {
  type Comment,
  type Gesture,
  Gesture_State,
  type Lock,
  type Member,
  Member_Right,
  type Thread,
} from "./messages.js";

export function may(member: Member | undefined, right: Member_Right): boolean {
  return member?.rights.includes(right) ?? false;
}

export function mayLift(member: Member | undefined, lock: Lock): boolean {
  return may(member, lock.owner === member?.id ? Member_Right.EDIT : Member_Right.LIFT_LOCKS);
}

/** Whether the member may revert the gesture, or bring it back. */
export function mayReverse(member: Member | undefined, { author, state, revertedBy }: Gesture): boolean {
  if (state === Gesture_State.UNDONE && author !== member?.id) return false;
  return may(member, author === member?.id && !revertedBy ? Member_Right.EDIT : Member_Right.REVERT_OTHERS);
}

export function mayResolve(member: Member | undefined, { comments: [first] }: Thread): boolean {
  return first?.author === member?.id || may(member, Member_Right.EDIT);
}

export function mayDelete(member: Member | undefined, { author }: Comment): boolean {
  return author === member?.id || may(member, Member_Right.REVERT_OTHERS);
}
