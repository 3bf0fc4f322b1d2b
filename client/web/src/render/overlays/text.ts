import type { MapObject, Text } from "@cotile/sdk/messages";
import { cssColour } from "../colours";
import type { Painter } from "../painter";
import { screenMatrixOf } from "./shapes";

export const defaultTextPixels = 16;
const lineSpacing = 1.2;

/** How much of the spare room goes before the text. */
const shares: Record<string, number> = { center: 0.5, right: 1, bottom: 1 };

export function drawText({ context, session, camera }: Painter, object: MapObject, text: Text) {
  const size = text.size || defaultTextPixels;
  const style = `${text.italic ? "italic" : ""} ${text.bold ? "bold" : ""}`;
  context.save();
  context.setTransform(context.getTransform().multiply(screenMatrixOf(object, session.map, camera)));
  context.font = `${style} ${size}px ${JSON.stringify(text.font)}, sans-serif`;
  context.fillStyle = cssColour(text.color || "#000000");
  context.textBaseline = "middle";

  const widthOf = (line: string) => context.measureText(line).width;
  const fits = (line: string) => !text.wrap || widthOf(line) <= object.width;
  const lines = text.text.split("\n").flatMap((paragraph) => wrapped(paragraph, fits));
  const lineHeight = size * lineSpacing;
  const top = (object.height - lines.length * lineHeight) * (shares[text.verticalAlign] ?? 0);
  for (const [index, line] of lines.entries()) {
    const left = (object.width - widthOf(line)) * (shares[text.align] ?? 0);
    context.fillText(line, left, top + (index + 0.5) * lineHeight);
  }
  context.restore();
}

function wrapped(paragraph: string, fits: (line: string) => boolean): string[] {
  const [first = "", ...words] = paragraph.split(" ");
  const lines = [first];
  for (const word of words) {
    const longer = `${lines.at(-1)} ${word}`;
    if (fits(longer)) lines[lines.length - 1] = longer;
    else lines.push(word);
  }
  return lines;
}
