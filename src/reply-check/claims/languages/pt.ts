import type { LanguageRules } from "../language.js";

export const pt: LanguageRules = {
  actions: {
    change:
      "alter(?!nat) mud a(c)?tualiz modifi remarc remarqu reagend ajust corri[gj] estend prorrog redefin adi(?=a|e) antecip mov(?=i|e) redirecion aument reduz renov upgrade pass(?=ei|ad|ar|e$)",
    cancel: "baixa$ cancel anul encerr desmar(c|qu) fech revog rescind",
    remove: "remov exclu[ií] apag elimin retir tir(?=ei|ad|ar|e$)",
    refund: "reembols estorn credit ressarc dinheiro isent desconto cupom restitu",
    return: "devol tro(c|qu) substitu reposi",
    pay: "pag(?!in) cobr debit compr(?!ov|ee)",
    unlock: "desbloqu (re)?ativ(?=a[rdç]|e) retom habilit liber",
    lock: "bloqu desativ paus suspen[ds] congel desabilit",
    book: "reserv agend mar(c|qu) encomend pedir",
    add: "adicion acrescent inclu(?=í$|a$|ir) cri(?=a|e|o)(?!anç) abr[ia] abert regist cadastr inscr salv guard ger(?=ei|ad|ar) inser",
    send: "transfer (re)?envi(?!os?$) mand encaminh notifi despach entregue escal(?=ad|ei) avis(?=ad|ei) postad",
    start: "inici solicit submet protocol",
    confirm: "confirm process conclu aprov finaliz",
    any: "feit fiz faz faç realiz apli(c|qu) emit efetu resolv providenci trat(?=ei|ad) acert",
  },
  affixes: ["(?!)", "*"],
  participle:
    "(?!pedidos?(_|$))[a-zçãõáéíóúâê]{2,20}(ad|id|íd)[oa]s? (feit|pag|abert|suspens|inscrit|aceit|salv)[oa]s? entregues?",
  forms: {
    own: [
      "acab(ei|o) de <\\S+>",
      "<[^ ]{3,20}ei(?<![aei]rei)(-[oa]s?|-lhe)?|alterei|encerrei|gerei|retirei|tirei|liberei|fiz|dei(?= baixa)|abri|removi|movi|corrigi|excluí|incluí|emiti|devolvi|transferi|suspendi|redefini|resolvi|estendi|substituí|inscrevi|concluí|pedi>",
      "consegui <\\S+r>",
    ],
    done: [
      "(equipe|equipa|atendimento) A <[^ ]{3,20}[oei]u>",
      "(foi|foram|ficou|ficaram) A <P>",
      "(foi|foram) A P ~ e <P>",
      "acab(amos|a|ou) de (ser )?<\\S+>",
      "já <[^ ]{3,20}[aái]mos|fizemos>",
      "<P> com (sucesso|êxito)",
      "deu (tudo )?certo",
    ],
    state: ["(está|estão|tá|fica|encontra-se) A <P>"],
    bare: ["^((?!(ser|seja|será|é|está|são|estão|serão) )[^ ]+ ){0,3}<P>( (à|ao|para|e|n[oa])|$)"],
    closing: [
      "^(tudo |já |está |já está )?(pronto|prontinho|feito|resolvido|tratado)$",
      "^tudo certo$",
      "^já está$",
      "(está|tá|ficou) A (tudo (certo|pronto)|feito|resolvido)",
      "tudo (certo|pronto) (para|com)",
    ],
    coming: ["(está|estão|tá|vai) A a caminho"],
    value: [
      "você já (está|tem|é)",
      "agora (é|está|tem|será|fica|consta)",
      "(é|está) agora",
      "(ficou|passou) para",
      "(seu|sua) nov[oa] \\S+ é",
      "esperamos (você|por si)",
    ],
  },
  goal: "(para|pra|pro|até) (o |a |as |próxima )?<[^ ]+>",
  adverbs: "já também tudo tod[oa]s [^_]{3,20}mente",
  records:
    "consultas? pacotes? reservas? pedidos? encomendas? agendamentos? marcas? agenda passad[oa] cadastro protocolo março",
  harmless: `ocupad* lotad* encontr* verifi* confer* consult(ei|ad*|amos) procur* bus(c|qu)* pesquis* olh* analis* revis* entend* receb* tent* localiz* mencion*
    calcul* identifi* anot* not(ei|ado) compar* indi(c|qu)* expli* achei chequei listei separei incluíd* atrasad* permitid*
    limitad* esgotad* engan* pergunt* us(ei|ad*) utiliz* obrigad* inform*`,
  talk: "confirm(ei|ado)_que abaixo acima resumo erro engano identidade",
  negation: "não(?!_(se_preocupe|há_problema|tem_problema)) nada nenhum* nunca nem",
  unreal:
    "talvez enquanto para_que se caso quando assim_que depois_(de|que) após antes_de até_que desde_que quer deseja* poderia* porque pois já_que uma_vez lamento sinto entendo disse mencionou por_que",
  joiners: "mas porém então e(?=_(já|eu|o|a|seu|sua|você)_)",
  fresh: "agora sucesso êxito agorinha",
  earlier:
    "foi_[^_]+_(em|no_dia)_\\d+ ontem anteriormente previamente originalmente atualmente há_\\S+_(dias|semanas|meses|horas) ainda continua",
  habitual: "fechad[oa]s? normalmente geralmente sempre automaticamente apenas só somente prazo",
  wish: "favor quero queria preciso gostaria pod(e|em|es|eria|ia) posso prefiro desej[oa] quer dá_para consegue",
  inquiry: "^(o_que|quando|onde|como|qual|quais|quanto*|por_que) saber dizer status estado ver",
  yes: "sim claro ok confirmo certo isso pode beleza manda prossiga",
  another: "outr[oa] uma nov[oa]",
  unsettled: `infelizmente desculp* mas porém entanto erro falh* insuficiente continua* ainda segue permanece* atualmente precis* necessário deve tem_que
    confirm(e|ar) inform(e|ar) diga escolh* posso poderia vou entendo de_nada momento opç* recus* tente falta`,
  assures: "^(claro|pronto|perfeito|certo|combinado|beleza|sem_problemas?|fique_tranquil[oa]|bem-vind[oa])",
  you: "você seus? suas? te",
  ceased: "ninguém não_([^_]+_){1,2}mais(?!_(possível|ser)) não_[^_]+(rá|rão)",
  declines: "^não(?=_,|$) deixa esquece* manter mais_tarde",
  looking: "verifi* confir[ao] consultar procur* saber expli* mostr*",
  mayI: "posso",
  determiners: "o meu minha seu sua",
  both: "amb[oa]s os_dois as_duas",
  more: "mais_alg* algo_mais (alguma|outra|qualquer)_(dúvida|pergunta|coisa) não_hesite",
  thanks: "obrigad[oa] valeu tchau ^não$ perfeito ótimo",
};
