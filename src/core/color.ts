export const WHITE = 0xffffff;

/** Colours this close in every channel cannot be told apart on a screen. */
const UNNOTICEABLE = 6;

export const looksAlike = (a: number, b: number): boolean =>
  a >= 0 &&
  b >= 0 &&
  Math.abs((a >> 16) - (b >> 16)) <= UNNOTICEABLE &&
  Math.abs(((a >> 8) & 0xff) - ((b >> 8) & 0xff)) <= UNNOTICEABLE &&
  Math.abs((a & 0xff) - (b & 0xff)) <= UNNOTICEABLE;

/** Darker than mid grey in some channel, as no shading behind text is. */
export const isDark = (color: number): boolean => color >= 0 && (color & 0x808080) !== 0x808080;
