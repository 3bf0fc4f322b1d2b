// Steps of the golden angle keep members with neighbouring ids far apart in hue.
const hueStepDegrees = 137.508;

/** The same for a member on every page and in every visit. Dark text reads well on it. */
export function colourOf(member: { id: number }): string {
  return `hsl(${Math.round((member.id * hueStepDegrees + 200) % 360)} 80% 72%)`;
}
