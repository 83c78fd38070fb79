const LETTERS = [
  "аa бb вv гh ґg дd еe єie жzh зz иy іi їi йi кk лl мm нn оo пp рr сs тt уu фf хkh цts чch шsh щshch юiu яia",
  "अa आa इi ईi उu ऊu एe ऐai ओo औau ाa िi ीi ुu ूu ृri ेe ैai ोo ौau ॉo ंn ँn कk खkh गg घgh चch छch जj झjh टt ठth डd ढdh",
  "णn तt थth दd धdh नn पp फf बb भbh मm यy रr लl वv शsh षsh सs हh",
];
const LATIN = new Map(LETTERS.flatMap((line) => line.split(" ")).map((pair) => [pair.charAt(0), pair.slice(1)]));
const OTHER_SCRIPT = /^[\u0400-\u04ff\u0900-\u097f]/;

/** Whether two folded words are one name in Latin letters and in Ukrainian or Hindi: "Kyiv" and "Київ", "Delhi" and "दिल्ली". */
export function sameButForScript(first: string, second: string): boolean {
  if (OTHER_SCRIPT.test(first) === OTHER_SCRIPT.test(second)) return false;
  const [one, other] = [soundOf(first), soundOf(second)];
  return one.length >= 3 && one === other;
}

/** Spellings agree on consonants far more than on vowels. Two consonants tell too little, so the first vowel joins them. */
function soundOf(word: string): string {
  const latin = word.replace(/[^a-z\d]/g, (letter) => LATIN.get(letter) ?? "");
  const consonants = latin
    .replaceAll("ph", "f")
    .replaceAll("x", "ks")
    .replace(/c(?!h)|q/g, "k")
    .replaceAll("w", "v")
    .replace(/m(?=[bp])/g, "n")
    .replace(/(?<!^)h/g, "")
    .replace(/(.)\1/g, "$1")
    .replace(/^[aeiou]/, "_")
    .replace(/[aeiouy]/g, "");
  const vowel = latin.match(/[aeiouy]/)?.[0].replace(/[ey]/, "i") ?? "";
  return consonants.length === 2 ? consonants + vowel : consonants;
}
