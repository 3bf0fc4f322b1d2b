// From blue through red to yellow. A green cursor would be lost on grass.
const firstHueDegrees = 200;
const hueRangeDegrees = 215;

// Steps of the golden ratio keep members with neighbouring ids far apart in hue.
const hueStep = 0.618034;

/** The same for a member on every page and in every visit. Dark text reads well on it. */
export function colourOf(member: { id: number }, opacity = 1): string {
  const hue = firstHueDegrees + ((member.id * hueStep) % 1) * hueRangeDegrees;
  return `hsl(${Math.round(hue % 360)} 80% 72% / ${opacity})`;
}
