export type Language = "en" | "de";

const en = {
  otherLanguage: "Deutsch",
  mailbox: "Mailbox",
  dashboard: "Dashboard",
  signInAs: "Sign in as",
  signedInAs: "Signed in as",
  signOut: "Sign out",
  headline: "Good plants, and someone to ask.",
  intro: "A demo shop. Its assistant answers from the shop's own API. Try it:",
  plants: "Our plants",
  found: "Found by the assistant",
  inStock: (count: number): string => (count > 0 ? `${count} in stock` : "Sold out"),
  back: "All plants",
  stay: "Stay on this page for a few seconds, and the assistant speaks first. It does so once in each tab.",
  mailboxIntro: "All mail from this demo arrives here, over SMTP. None leaves this machine.",
  noMail: "No mail yet. Sign out, ask for order ORD-4821, and give ada@example.com as your address.",
  footer:
    "The orders ORD-4821, ORD-4802, ORD-4790 and ORD-4655 belong to ada@example.com, and ORD-5107 to grace@example.com.",
  /** What each question shows, and the question. */
  tries: [
    ["A card, and the page reacts", "Do you sell ferns?"],
    ["Verify as ada@example.com", "Where is my order ORD-4821?"],
    ["A write waits for your yes", "Book a repotting for Friday at 3pm"],
    ["A rule says no", "I want to return order ORD-4655"],
    ["The team approves a refund", "I want to return order ORD-4802"],
    ["A slow job follows up", "Can I get a quote for 40 plants?"],
    ["A partner's API, by OAuth", "What is left on gift card GC-7733?"],
    ["An answer with its source", "What is your return policy?"],
  ],
};

const de: typeof en = {
  otherLanguage: "English",
  mailbox: "Postfach",
  dashboard: "Dashboard",
  signInAs: "Anmelden als",
  signedInAs: "Angemeldet als",
  signOut: "Abmelden",
  headline: "Gute Pflanzen und guter Rat.",
  intro: "Ein Demo-Laden. Sein Assistent antwortet aus der API des Ladens. Probieren Sie es aus:",
  plants: "Unsere Pflanzen",
  found: "Vom Assistenten gefunden",
  inStock: (count) => (count > 0 ? `${count} auf Lager` : "Ausverkauft"),
  back: "Alle Pflanzen",
  stay: "Bleiben Sie ein paar Sekunden auf dieser Seite, dann meldet sich der Assistent. Das tut er einmal je Tab.",
  mailboxIntro: "Jede E-Mail dieser Demo kommt per SMTP hier an. Keine verlässt diesen Rechner.",
  noMail: "Noch keine E-Mail. Melden Sie sich ab, fragen Sie nach ORD-4821 und nennen Sie ada@example.com.",
  footer:
    "Die Bestellungen ORD-4821, ORD-4802, ORD-4790 und ORD-4655 gehören ada@example.com, ORD-5107 gehört grace@example.com.",
  tries: [
    ["Eine Karte, und die Seite reagiert", "Verkauft ihr Farne?"],
    ["Als ada@example.com bestätigen", "Wo ist meine Bestellung ORD-4821?"],
    ["Eine Buchung wartet auf Ihr Ja", "Ich möchte Freitag um 15 Uhr einen Termin zum Umtopfen buchen"],
    ["Eine Regel sagt Nein", "Ich möchte meine Bestellung ORD-4655 zurückgeben"],
    ["Das Team prüft eine Erstattung", "Ich möchte meine Bestellung ORD-4802 zurückgeben"],
    ["Ein langsamer Auftrag", "Ich brauche ein Angebot für 40 Pflanzen"],
    ["Eine Partner-API, per OAuth", "Wie viel Guthaben ist auf meinem Gutschein GC-7733?"],
    ["Ein Mensch übernimmt", "Ich möchte mit einem Menschen sprechen"],
  ],
};

export const WORDS = { en, de };

/** Where a language's pages begin. */
export const ROOTS = { en: "", de: "/de" };
