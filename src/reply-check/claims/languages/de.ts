import type { LanguageRules } from "../language.js";

export const de: LanguageRules = {
  actions: {
    change: `änder aktualisier verschieb verschob verleg um(ge)?(buch|stell|leit) an(ge)?pass korrigier verlänger wechsel
      upgrad hoch(ge)?stuf herab(ge)?stuf zurück(ge)?setz erhöh reduzier senk vor(ge)?zog statt(?=$|dessen)`,
    cancel:
      "storn kündig ab(ge)?sag annullier widerruf abbestell ab(ge)?meld beend schließ schloss stopp aufgehob ab(ge)?br[eo]ch",
    remove: "lösch entfern streich strich",
    refund: "(zu)?rückerstatt erstatt gut(ge)?schr zurück(ge)?(zahl|buch|überw) rückzahl erlass gutschein rabatt geld",
    return: "retour rück(send|gabe) zurück(ge)?(geb|send|schick) um(ge)?tausch aus(ge)?tausch tausch ersatz ersetz",
    pay: "bezahl zahl(?=t|en|ung) ab(ge)?buch belast überw[ei] berechnet kauf",
    unlock: "entsperr (re)?aktivier frei(ge)?schalt wiederher",
    lock: "sperr deaktivier pausier eingefror aus(ge)?setz blockier",
    book: "buch reservier bestell vereinbar ein(ge)?plan plan aufgegeb vorgemerkt",
    add: "hinzu füg erstell an(ge)?leg eröffn ein(ge)?trag an(ge)?meld registrier speicher hinterleg vermerk ein(ge)?richt aufgenomm",
    send: "(ver|zu|zuge)?(send|schick|sand) weiter(ge)?(leit|geb) benachrichtig informier zugestellt liefert eskalier mailt",
    start:
      "start ein(ge)?leit veranlass beantrag ein(ge)?reich an(ge)?forder ausgelöst angestoßen antrag anfrage beauftrag übermittel",
    confirm: "bestätig bearbeit abgeschloss genehmig",
    any: "erledig mach durch(ge)?führ vorgenomm ausgeführt angewend ausgestellt kümmer umgesetzt übernomm eingelöst",
  },
  affixes: ["ge abge dazu(ge)? mit(ge)? [a-zäöüß]{3,14}(?=änderung|stornierung)", "*"],
  participle:
    "[a-zäöüß]{0,8}ge[a-zäöüß]{3,14}(t|en) [a-zäöüß]{2,20}iert (be|ver|er|ent|über|wider|hinter|storn|abbe|(zu)?rücker)[a-zäöüß]{3,14}t verschoben (zurück)?überwiesen erlassen widerrufen übernommen",
  forms: {
    own: [
      "(ich habe?|habe? ich|^habe?) ~ <P>(?= und|$)",
      "(ich habe?|habe? ich) ~ und ~ <P>$",
      "(ich konnte|konnte ich) ~ erfolgreich <\\S+en>$",
    ],
    done: [
      "(team hat|hat (das|unser) team) ~ <P>(?= und|$)",
      "(wurden?|wir haben|haben wir) ~ <P>(?= und|$)",
      "wurden? ~ und ~ <P>$",
      "<P> (worden|wurden?)",
      "(war|waren|ist) A erfolgreich",
      "hat A geklappt",
    ],
    state: ["(ist|sind|bist) ~ <P>(?= und|$)"],
    bare: ["^((?!(wird|werden|haben|hast|hat|ist|sind) )[^ ]+ ){0,3}<P>$"],
    closing: [
      "termin steht$",
      "^(alles |schon |ist |ist schon )?(erledigt|fertig|geschafft|gemacht|passiert|geschehen)$",
      "(alles|das) ist A (erledigt|durch|unter dach und fach)",
      "ist A (raus|wirksam$|vom tisch|durch$)",
    ],
    coming: ["(ist|sind) A (unterwegs|auf dem weg)"],
    value: [
      "bist (jetzt|nun)",
      "(ist|sind|lautet|findet|haben|geht|kommt|läuft|gilt) (jetzt|nun|ab sofort)",
      "ihre? neuer? \\S+ (ist|lautet)",
      "wir sehen uns",
    ],
  },
  goal: "(auf|für|bis|zum|nach) (den |die |das |nächsten )?<[^ ]+>",
  adverbs: "auch alles",
  records: "termine? pakete? artikel abo bestellung* buchung* reservierung* bestellnummer plan zahlungs*",
  harmless: `vergeben belegt besetzt erfolgt beträgt besteht erscheint erhält enthält entspricht verbleibt benötigt beginnt entfällt entsteht
    gefunden (über|ge|nachge)prüft nach(ge)?(sehen|schaut) an(ge)?(sehen|schaut) gesehen geschaut gesucht durchsucht
    verstanden erhalten notiert gelesen versucht abgerufen aufgerufen aufgelistet zusammen* verifiziert erwähnt genannt
    festgestellt verglichen (heraus|raus)ge* übersehen gemeint erklärt verspätet verzögert begrenzt berechtigt erlaubt
    ausgeschlossen enthalten geeignet gefragt bereit bekannt gewesen eingegangen angekommen ermittelt verwechselt vergessen angegeben`,
  talk: "unten oben übersicht fehler identität",
  negation: "nicht nichts kein(?!_problem) keine[mnrs]? nie weder",
  unreal:
    "vielleicht möglicherweise vermutlich damit solange während wenn falls sobald ob nachdem bevor bis_(die|der|das|ihre?) sofern soll* würde* könnte* möchte* da weil warum leid sagten schreiben verstehe",
  joiners: "aber jedoch und(?=_(ich|wir|sie|es|wird|werden|kann|können)_)",
  fresh: "ab_sofort jetzt nun soeben gerade eben erfolgreich hiermit wunschgemäß wie_gewünscht",
  earlier:
    "wurde_(sie_|es_|er_)?am_\\d+ bereits bisher schon gestern zuvor vorhin ursprünglich derzeit aktuell momentan vor_\\S+_(tagen|wochen|monaten) letzte[nr]?",
  habitual: "geschlossen ausgebucht normalerweise üblicherweise regel immer automatisch nur innerhalb",
  wish: "bitte möchte* will würde* hätte* brauche* (können|könnten|kannst|könnt|kann)_(sie|du|ihr|ich|wir|man) soll lieber",
  inquiry:
    "^(was|wann|wo|warum|wie|welche*|wer|wurde*|ist|hat) wissen sagen(?!_sie_(mein|den|die|das)*) prüfen status ob",
  yes: "ja jawohl genau gerne? ok okay einverstanden passt bestätige richtig klar ^bitte$ machen_sie_das",
  another: "einen? neue*",
  unsettled: `leider entschuldig* aber jedoch allerdings fehler* fehlgeschlagen bereits weiterhin noch bleib* derzeit aktuell brauche* benötig* muss müss*
    bestätigen nenn* sag(en)? teilen wählen antworten geben_sie ich_(kann|könnte|werde|verstehe) (kann|könnte|werde)_ich geschehen moment möglich abgelehnt versuchen fehlt`,
  assures: "^(gerne?|klar|alles_klar|natürlich|selbstverständlich|perfekt|super|prima|kein_problem|willkommen)",
  you: "sie ihre? ihre[mnrs] ihnen du dich dir deine?",
  ceased: "niemand müssen_nichts nichts?_(mehr|weiter)(?!_(möglich|[^_]+_werden)) keine_weiteren?",
  declines: "^nein doch_nicht lassen_sie behalte* später",
  looking: "prüfen nach(sehen|schauen) suchen wissen erklären zeigen meinen",
  mayI: "(kann|darf)_(ich|man) selbst",
  determiners: "die der den das ihre? meine?",
  both: "beiden?",
  more: "sonst_noch noch_(et)?was weitere_(fragen|hilfe) (bei|noch)_fragen (noch_|weiter)(helfen|behilflich)",
  thanks: "danke* dank tschüss ^nein super",
};
