/** Something found in a text, where it stands, and what it means. */
export interface Span<T> {
  text: string;
  start: number;
  end: number;
  value: T;
}
