export interface CardItem {
  title?: string;
  subtitle?: string;
  value?: string;
  badge?: string;
  link?: string;
  image?: string;
}

/** Every string is plain text, from the API or the owner. Links and images are always `http(s)`. */
export interface Card {
  title: string;
  subtitle?: string;
  link?: string;
  image?: string;
  metric?: { value: string; label?: string };
  badges?: string[];
  items?: CardItem[];
  /** The response was cut at its size limit, so the card may show only part of it. */
  partial?: true;
}
