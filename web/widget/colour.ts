/** White text keeps a contrast of 4.5 to 1 on a colour up to this luminance, and black text on any above it. */
const DARK = 0.18;
/** The same for the colour as text on the grey of a bubble. */
const DARK_ENOUGH_FOR_TEXT = 0.155;

/** Sets the owner's colour, and those that stay readable with it. */
export function paint({ style }: HTMLElement, color: string): void {
  const luminance = [0.2126, 0.7152, 0.0722].reduce((sum, weight, index) => {
    const part = Number.parseInt(color.slice(1 + 2 * index, 3 + 2 * index), 16) / 255;
    return sum + weight * (part <= 0.04045 ? part / 12.92 : ((part + 0.055) / 1.055) ** 2.4);
  }, 0);
  style.setProperty("--accent", color);
  style.setProperty("--on-accent", luminance <= DARK ? "#fff" : "#000");
  style.setProperty("--sb-link", luminance <= DARK_ENOUGH_FOR_TEXT ? color : "#16191f");
}
