import { type Outline, OutlineSchema, type Update_Kept } from "../messages.js";

/** Puts the entries that an update has left out back into its outline. */
export function withKept(sent: Outline, kept: readonly Update_Kept[], before: Outline): Outline {
  const whole: Record<string, unknown> = { ...sent };
  for (const { list, first, last } of kept) {
    const key = OutlineSchema.fields.find(({ name }) => name === list)?.localName as
      | keyof Outline
      | undefined;
    const [old, changed] = key ? [before[key], sent[key]] : [];
    if (!key || !Array.isArray(old) || !Array.isArray(changed)) continue; // A newer server has more lists.
    whole[key] = [...old.slice(0, first), ...changed, ...old.slice(old.length - last)];
  }
  return whole as Outline;
}
