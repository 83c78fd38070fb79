import type { LanguageRules } from "../language.js";

const SUBJECT = "(your|it|that|this|they|these|those|both|you|everything|\\S*\\d{3}\\S*)";
const AHEAD = "((gone|went) ahead and )?";

export const en: LanguageRules = {
  actions: {
    change: `turn chang updat modif(y|ie|ic) mov reschedul rebook switch upgrad downgrad adjust correct(?=ed|ion) edit amend
      exten[ds] reset renam redirect rerout postpon push bump shift revis alter increas decreas reduc lower renew convert
      reassign patch delay instead`,
    cancel: "cancell? terminat unsubscrib revok withdraw?n? clos  scrapp? end(?=ed) called",
    remove: "void gone remov delet eras dropp? clear wip",
    refund: "refund reimburs credit(?=ed) waiv revers compensat voucher certificate discount money",
    return: "return exchang replac swapp?",
    pay: "pay paid charg bill(?=ed) debit deduct topped purchas buy bought",
    unlock: "un(block|lock|freez|frozen|paus) (re)?activat enabl resum restor reinstat",
    lock: "stopp? hold block lock freez frozen froze paus suspend deactivat disabl",
    book: "book reserv schedul (re)?order plac(?=e$|ed) secur(?=ed) pencill?",
    add: "add set(?=$|ting$) creat open logg? fil(?=e$|ed) rais regist(er|r) enroll? sign subscrib sav record(?=ed) attach assign generat flagg? mark",
    send: "report(?=ed) referr (re)?sen[dt] transferr? e?-?mail(?=ed) forward(?=ed) notif(y|ie) escalat (re)?shipp? dispatch deliver(?=ed) transit fulfill? text(?=ed) pass(?=ed) alert inform(?=ed) contact(?=ed)",
    start: "start initiat submitt? request beg[ui]n trigger queu",
    confirm: "confirm process complet approv accept authori[sz] resolv finali[sz]",
    any: "ahead do done mak made appl(y|ie) issu(?=ed) handl sort fix arrang proceed put taken took grant redeem",
  },
  affixes: ["re-", "e s es d ed ing ion ions ation ations e?ments? al"],
  participle:
    "[a-z-]{2,30}[^e_]ed (re)?sent (re)?set made done paid put (un)?frozen taken took given gave bought withdrawn begun froze",
  forms: {
    own: [
      "i (ve |have )?A let ~ know",
      `i A (ve |have )?A ${AHEAD}A <P>`,
      `^${AHEAD}(just|successfully) <P>`,
      "^(went|gone) ahead and <P>",
      "i A (ve |have )?A P ~ (and|then) A <P>(?= (it|your|the|an?|you|them|that|this|everything|both|\\S*\\d\\S*)( |$)|$)",
      "i A (was able to|(ve |have )?managed to) A <[a-z]+>",
      "i A (ve |have )?A got (you|it|that|your \\S+) A <P>",
    ],
    done: [
      `we A (ve |have )?A ${AHEAD}A <P>`,
      "team (has|have) A <P>",
      "team A <approved|accepted|granted>",
      "(has|have|s|ve) A been A <P>",
      "(has|have|s|ve) A been A P ~ and A <P>",
      "(was|were|is|are|s|re) A (successfully|now|just|officially) A <P>",
      "(was|were|is|are) A (successful|a success|successfully$)",
      "(been|have|ve|i) A successfully$",
      "<P> successfully",
      "(went|gone) through(?! (your|the|all|each|every))",
      "status is now (\\S+ )?<P>",
    ],
    state: [
      `${SUBJECT} ~ (is|are|was|were|re|got) A <P|complete|gone|on hold>`,
      `${SUBJECT} ~ s A <P|complete|gone|on hold>(?= (to|for|and|as|now|too|on|in)|$)`,
      "the ~ (was|were|got) A <P>",
      "your ~ (has|have) A <P>",
    ],
    rule: ["the ~ (is|are) A <P|complete|gone>"],
    bare: [
      "^((?!(be|being|to|as|is|are|was|were) )[^ ]+ ){0,2}?A <P|complete>$",
      "^A <P> (it|that|your|you|to|for|and|as)",
      "^((?!(be|being|is|are|was|were|i|you|we) )[^ ]+ ){1,2}<P> (to|for|and)",
    ],
    closing: [
      "^you (re|are) in$",
      "you (re|are) A set for",
      "consider (it|that) P",
      "that s ~ sorted$",
      "^(all |and |ok |okay )?(done|sorted|set|success|taken care of)$",
      "(re|are|s|is) A (all set(?! to)|good to go|all done|all sorted|taken care of|in place|in effect|effective$|official$|locked in|yours$|off the)",
      "(it|that|this|everything) (s|is) A (done|sorted)",
      "all (set|sorted|done) (for|with|now)",
    ],
    coming: ["(is|are|s|re) A (on (its|the|their) way|heading|headed|underway|being processed|back on)"],
    value: [
      "(you re|you are|it s|it is) ~ now$",
      "(is|are|s|re) now",
      "(you now have|now (has|goes|ships|arrives|shows|reads|starts|includes))",
      "will now (go|ship|arrive|start|be (sent|shipped|delivered))",
      "your new \\S+ (\\S+ )?is",
      "(have|got) (you|it|that) down",
      "you (re|are) (on|in for|down for)",
      "see you",
    ],
  },
  goal: "(to|for|until) (the |next |this )?<[^ ]+>",
  adverbs: "also all both fully [a-z]{3,20}ly since then indeed",
  records:
    "plans? accounts? details it they appointments? subscriptions? tickets? flights? items? parcels? packages? orders? bookings? reservations? address(es)? settings? records? shipping shipments? locations? editions?",
  harmless: `unchanged prepared discontinued found (re-?|double-|cross-)?(checked|examined|calculated|reviewed) looked analy[sz]ed detailed presented highlighted discussed retrieved located searched verified authenticated identified noted
    noticed received tried attempted listed included mentioned provided  missed misread pulled
    gathered compared compiled outlined explained asked wanted needed used based meant assumed realized realised shared
    described encountered selected suggested offered quoted expected estimated considered required allowed
    permitted limited delayed interested concerned pleased delighted supposed intended designed priced covered entitled
    find check locate retrieve verify pull access accessed identify look review confirm(?=$) get
    summari[sz]ed filtered narrowed determined spotted matched experienced reached overlooked stated answered helped`,
  talk: "selection to_your_(request|list) here_(is|are|s) confirmed_as made_(of|from) below above summary list mistake error typo note_of identity a_look together confirm_(that|with) (i|we|ve|have)_confirmed(?!_(it|(your|the)_(booking|reservation|appointment|*tion|refund|return|exchange|change))(_|$)) options search",
  negation: "not(?!_a_problem) t no(?!_(problem|worries|charge|extra|cost)) nothing never none neither cannot unable",
  unreal: `ready_to glad maybe perhaps probably while so_that check_that sounds_like to_confirm saying stating confirming if once when whenever after before until unless whether as_soon_as provided assuming suppose should would could might
    may(?!_\\d) want wants like_(it|that|your) ensure make_sure said say says mentioned understand sorry apologi[sz]e hear
    believe hope think since because why which_(one|order|item) in_case what (items?|orders|products?|tickets)_that`,
  joiners: "but however (and|so)(?=_(i|we|it|you|your|the|a|an|that_s)_)",
  fresh: "now just successfully successful officially hereby effective",
  earlier:
    "(was|were)_[^_]+_on(?!_your) right_now recently already earlier previously ago yesterday originally currently still initially last_(week|month|year|night)",
  habitual:
    "closed_(on|at|today|until|for) fully_booked usually normally typically generally always automatically only within every any upon",
  wish: "please pls want wanna (d|would)_(like|love|prefer|rather) (would|do)_you_(like|want) need (can|could|would)_(you|i|we|u) will_you let_s go_ahead shall possible instead prefer",
  inquiry:
    "double-check ^do_(you|i) ^is ^are ^will_(i|it|the|my) (^|(and|so|also)_)(what|when|where|why|how(?!_about)|which|who|did|has|was|were|does) tell know (make|making|be)_sure you_confirm wonder* check see status whether confirm_(that|if|it|the_(refund|total)) explain show",
  yes: "yes yeah yep yup sure ok okay confirm confirmed correct proceed go_ahead do_it please_do sounds_good works? fine go_for_it absolutely definitely agreed? ^please$ (looks|sounds)_(good|great|right)",
  another: "another an a_(new|second)",
  unsettled: `unfortunately afraid apolog* however but error* fail* wrong insufficient unable cannot can_no_longer outside already still
    remains? stays? unchanged currently need needs must ha(s|ve)_to require* (?<!can_)confirm provide specify choose select
    tell let_(me|us) reply i_(can(?!_confirm)|could|ll|will|d|would|understand) (i_m|i_am)_(going|(happy|glad)_to_(help|assist)) (re|are)_welcome moment options? reject* declin* refus* try problem(?<!(no|a)_problem) missing`,
  assures:
    "^(sure|you_got_it|great|perfect|absolutely|certainly|of_course|okay|ok|alright|all_right|no_(problem|worries)|not_a_problem|good_news|welcome|rest_assured|there_(we|you))",
  you: "you your yours",
  ceased:
    "don_t_(need|have)_to nobody (won_t|will_not)(?!_(be_able|be_possible|let|allow|work|cover)) no_(longer|more|further|need|fee|price|additional) nothing_(more|else|further)",
  declines:
    "don_t_(cancel|change|do|book|send) ^no(?=_,|$) ^nope never_?mind hold_off leave_(it|them|that|things) (ll|will|just|to|rather)_keep think_(about|it) forget_it",
  looking: "check look search find see know hear explain show tell calculate mean",
  mayI: "you_can (can|could|may)_i(?!_(get|have|please)) myself",
  determiners: "the your my this",
  both: "both",
  more: "(any|some)thing_(else|more) (further|more|other|any)_(assistance|help|questions?|requests|concerns) feel_free hesitate",
  thanks: "thanks thank thx cheers bye goodbye ^no$ ^no_(thank*|that) ^nope that_s_all great perfect",
};
