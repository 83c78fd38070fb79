import type { LanguageRules } from "../language.js";

export const fr: LanguageRules = {
  actions: {
    change:
      "modifi chang déplac report décal reprogramm replanifi actualis jour$ corrig ajust prolong réinitialis surclass avanc(?=é|er) redirig augment rédui renouvel bascul",
    cancel: "annul résili clôtur ferm désabonn désinscri révoqu arrêt",
    remove: "supprim retir effac enl[eè]v",
    refund: "rembours (re)?crédit(?=é|er) argent remise réduction dédommag",
    return: "retourn retours?$ échang remplac",
    pay: "pay paiement débit prél[eè]v factur(?=é|er) vir(?=é|er|ement) achet",
    unlock: "déblo(qu|c) (ré)?activ(?=é|er|at) déverrouill rétabli",
    lock: "blo(qu|c) désactiv suspen[ds] pause gel(?=é|er) verrouill opposition",
    book: "réserv command programm planifi fix(?=é|er)",
    add: "ajout cré(?=é|e|a) ouv(?=ert|r) enregistr inscri abonn(?=é|er) génér(?=é|er) attribu",
    send: "(r|ré)?envo[iy] transm[ie] expédi livré notifi préven transfér escalad signal remont",
    start: "lanc initi demand(?=e$|é) soumi déclench démarr",
    confirm: "confirm trait valid(?=é|er) termin finalis approuv",
    any: "fai[tr] effectu appliqu émis régl résolu procéd occup pris mis pass(?=é|er) accord(?=é)",
  },
  affixes: ["(?!)", "*"],
  participle:
    "(?!été_)[a-zàâçéèêëîïôûù]{2,20}ée?s? (fait|mis|émis|pris|transmis|soumis|remis|ouvert|offert|inscrit|désinscrit|réduit|suspendu|résolu|prévenu|rétabli)e?s?",
  forms: {
    own: [
      "(j|je \\S+|je \\S+ \\S+) ai A <mise?s? à jour|P>",
      "j ai A P ~ et <P>",
      "je viens (de|d) ((le|la|les|l|vous|lui) )?<mettre à jour|\\S+>",
      "j ai (pu|réussi à) <\\S+>",
      "je m en suis <P>",
    ],
    done: [
      "(a|ont|avez) A été A <mise?s? à jour|P>",
      "été A P ~ et <P>",
      "nous (\\S+ )?avons A <mise?s? à jour|P>",
      "(vient|viennent) d être <P>",
      "nous venons (de|d) <\\S+>",
      "<P> avec succès",
      "a A réussi",
    ],
    state: ["(votre|vos|ton|ta|c|il|elle|vous|tout|le|la|l) ~ (est|sont|êtes|voilà) A <mise?s? à jour|à jour|P>"],
    bare: ["^([^ ]+ )?<P>$", "^([^ ]+ )?<P> (à|au|pour|et)"],
    closing: ["(c|tout) est A (fait|bon|réglé|en ordre|chose faite)", "^(fait|terminé|voilà qui est fait)$"],
    coming: ["(est|sont) A (en route|en chemin|partie?)"],
    value: ["(est|sont|avez|êtes|aura lieu|sera) (désormais|maintenant|à présent)", "votre nouve\\S+ \\S+ est"],
  },
  goal: "(à|au|pour|vers) (le |la |l )?<[^ ]+>",
  adverbs: "bien aussi donc tout [^_]{3,20}ment",
  records: "rendez-vous colis commandes? réservations? programme",
  harmless: `(re)?trouv* vérifi* consult* (re)?cherch* regard* examin* not[ée]* essay* tent* localis* mentionn* calcul* identifi* compar*
    indiqu* expliqu* list* récupér* constat* remarqu* retard* limit* autoris* épuis* désol* situ* oubli* tromp* utilis* estim* arriv* propos*`,
  talk: "ci-dessous ci-dessus récapitulatif résumé erreur identité note",
  negation: "ne(?!_vous_inquiétez) n pas(?!_de_(souci|problème)) aucune? rien jamais",
  unreal:
    "si s_il(?!_(vous|te)) quand lorsqu* dès_qu* une_fois après avant_(qu*|d*) jusqu tant_que souhait* voul* pourrai* parce puisqu* car désolée? comprends dites pourquoi",
  joiners: "mais cependant et(?=_(j|je|nous|vous|votre|le|la|il|elle|un|une)_)",
  fresh: "maintenant désormais succès instant présent",
  earlier: "déjà hier précédemment initialement actuellement il_y_a toujours",
  habitual: "fermée?s? généralement normalement habituellement automatiquement uniquement seulement sous délai",
  wish: "plaît plait svp veux voudrais souhait* aimerais besoin pouvez* pourriez* peux* puis-je merci_(de|d) veuillez voulez* préfère plutôt possible",
  inquiry: "^(quand|où|comment|quel*|combien|pourquoi|qu) savoir dire vérifier statut état voir",
  yes: "oui ouais ok accord confirme exact allez-y vas-y volontiers",
  thanks: "merci revoir ^non parfait super",
};
