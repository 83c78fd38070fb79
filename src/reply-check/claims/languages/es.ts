import type { LanguageRules } from "../language.js";

export const es: LanguageRules = {
  actions: {
    change:
      "c[aá]mbi actual[ií][zc] modif[ií](c|qu) mov[ií] mover mu[eé]v reprogram reagend traslad ajust corr[ei][gj] ampl[ií] exten[ds] restable[cz] aplaz aplac pospu pospon adelant mejor(?=ad|é) redirig aument reduc reduj renov pas(?=ad|é|ar|a$)",
    cancel: "canc[eé]l an[uú]l baja cerr cierr revo(c|qu) rescind",
    remove: "elim[ií]n borr qu[ií]t retir",
    refund: "reembols reintegr abon acredit dinero condon descuento cup[oó]n vale$ bonific",
    return: "devol devu[eé]l reempla[zc] sustitu canje",
    pay: "pag(?!in) cobr carg  compr(?!ob|u|en) descont",
    unlock: "desbloqu (re)?activ(?=a[rdc]|é|ó) reanud habilit descongel",
    lock: "bloqu desactiv paus suspend congel (des|in)habilit",
    book: "res[eé]rv ag[eé]nd program apart encarg pedir",
    add: "añ[aá]d agr[eé]g cre(?=a|é|ó) abr[ií] abiert registr inscri suscri guard(?=a|é) gener(?=ad|é|ar) apunt asign alta",
    send: "transf[ei]r (re)?env[ií](?!os?$) mand notifi escal(?=ad|é) remit despach entregad avis(?=ad|é) deriv",
    start: "inici solicit tramit present",
    confirm: "confirm proces complet aprob finaliz resuel",
    any: "hech hac hic haz hag reali[zc] aplic apliqu emit gestion efectu resolv arregl solucion dad di$ proced puest pus",
  },
  affixes: ["(?!)", "*"],
  participle:
    "(?!pedidos?(_|$))[a-zñáéíóú]{2,20}(ad|id|íd)[oa]s? (hech|devuelt|puest|pospuest|abiert|resuelt|inscrit|suscrit)[oa]s?",
  forms: {
    own: [
      "he A <P>",
      "he A P ~ y <P>",
      "acabo de <\\S+>",
      "<(?!(qué|porqué|café|esté|bebé|josé|aquí|ahí|allí|así|\\S+[aeiodb]ré) )[^ ]{3,20}[éí](?<![aeidb]ré)|hice|puse|pospuse|reduje|di(?= de)|cerré|borré|generé|retiré>",
    ],
    done: [
      "(ha|han) A (sido|quedado) A <P>",
      "(se (\\S+ )?(ha|han)|hemos) A <P>",
      "(fue|fueron|quedó|quedaron) A <P>",
      "se ((le|te|les|lo|la) )?<[^ ]{3,20}(ó|aron|ieron)|hizo>",
      "acabamos de <\\S+>",
      "ya ((le|te|lo|la) ){0,2}<[^ ]{3,20}[ai]mos>",
      "<P> (con éxito|correctamente|exitosamente)",
      "(fue|ha sido) (un éxito|exitos[oa])",
    ],
    state: ["(está|están|estás|queda|quedan|tienes?) A <P>"],
    bare: ["^((?!(ser|sea|será|es|está|son|están) )[^ ]+ ){0,3}<P>( (al?|para|y|en)|$)"],
    closing: [
      "^(todo |ya )?(listo|hecho|arreglado|resuelto)$",
      "^ya (está|quedó)$",
      "(está|quedó|queda) A (todo )?(list[oa]|hecho)(?! para (ser|env|rec))",
      "todo listo para",
      "ya es efectiv[oa]",
    ],
    coming: ["(está|va|están|van) A (en camino|de camino|en marcha)"],
    value: [
      "nos vemos",
      "ya (tienes?|eres|es|estás?)",
      "ahora (incluye|es|está|tienes?|será|queda|llegará|figura)",
      "(es|queda) ahora",
      "quedó (para|en|el)",
      "[st]u nuev[oa] \\S+ es",
      "([lt]e|l[oa]) esperamos",
    ],
  },
  goal: "(a|al|para|hasta) (el |la |las |próximo )?<[^ ]+>",
  adverbs: "ya también todo [^_]{3,20}mente",
  records: "citas? paquetes? reservas? pedidos? reservaci* programa agenda mejor pasad[oa] pasaje* abono",
  harmless: `ocupad* encontr* revis* comprob* verifi* consult(é|ad*|amos) busc* busqué mir* visto entend* comprend* recib* le[ií](do)? intent* localiz*
    localicé mencion* calcul* identifi* anot* not(é|ado) compar* indi(c|qu)* explic* expliqué podido sido estado tenido
    (in|ex)cluid* retrasad* permitid* limitad* agotad* ubica* ubiqué equivo* olvid* confund* pregunt* utiliz* usad*`,
  talk: "confirm(é|ado)_que abajo arriba continuación resumen error identidad nota",
  negation: "no(?!_(hay_problema|(se|te)_preocupes?)) nada ning[uú]n* nunca ni tampoco",
  unreal:
    "quizás? tal_vez puede_que mientras para_que si cuando una_vez en_cuanto tan_pronto después_de antes_de hasta_que siempre_que quiere* desea* podría* porque ya_que dado_que lamento siento entiendo dice* mencion* por_qué",
  joiners: "pero sin_embargo así_que y(?=_(ya|he|se|su|tu|el|la|le|te)_)",
  fresh: "ahora éxito exitosamente correctamente recién satisfactoriamente",
  earlier:
    "fue_[^_]+_el_\\d+ ayer anteriormente previamente originalmente actualmente hace_\\S+_(días|semanas|meses|horas) todavía sigue",
  habitual: "cerrad[oa]s? normalmente generalmente siempre automáticamente solo sólo plazo",
  wish: "favor quiero quisiera necesito gustaría pued(e|es|en|o) podría* prefiero deseo? desea quieres? mejor",
  inquiry: "^(qué|cuándo|dónde|cómo|cuál*|cuánto*|por_qué) saber decir* dime estado ver",
  yes: "sí ^si claro vale dale ok confirmo correcto adelante acuerdo",
  another: "otr[oa] una nuev[oa]",
  more: "algo_más otra_cosa",
  thanks: "gracias adiós ^no$ perfecto genial",
};
