/** Everything that code says to a visitor. A catalogue that lacks a phrase does not compile. */
export interface Phrases {
  language: string;

  greeting: string;
  thanks: string;
  goodbye: string;
  unknown: string;
  notSure: string;
  sorry: string;
  mayHelp: string;
  ifNotThat: string;
  offerPerson: string;
  talkToPerson: string;
  noted: string;
  tookTooLong: string;

  need(values: string): string;
  notUsable(values: string): string;
  which: string;
  whichName: string;
  verify: string;
  stillVerifying: string;

  yes: string;
  no: string;
  /** Goes before the name of a document that a reply is from. */
  source: string;
  confirm(action: string): string;
  notYourWords(values: string): string;
  empty: string;
  goAhead: string;
  yesOrNo: string;
  mayRepeat: string;
  declined: string;
  notOpen: string;
  cancelled(action: string): string;

  done(action: string): string;
  notDone(action: string): string;
  reason(text: string): string;
  notDoneYet(actions: string): string;
  nothingChanged: string;
  outcomeUnknown(action: string): string;
  running(action: string): string;
  willFollowUp: string;
  stillRunning(action: string): string;

  notAllowed(action: string): string;
  notChecked(action: string): string;
  changed(action: string): string;
  askAgain: string;
  needsPerson(action: string): string;
  teamWillReview: string;
  withTeam(action: string): string;
  alreadyWithTeam(action: string): string;
  stillWithTeam(action: string): string;
  aboutRequest(request: string): string;
  teamApproved(request: string): string;
  teamDeclined(request: string): string;
  teamLapsed(request: string): string;
  teamNote(note: string): string;
  proofExpired: string;
  stillOpen(request: string): string;

  lookupFailed: string;
  nothingFound: string;
  cannotShow: string;
  results(count: number): string;
  partial: string;
  ownAccountOnly: string;
  signedOut: string;

  personCalled: string;
  nobodyCame: string;
  nobodyThere: string;
  offerTicket: string;
}

/** Comma-separated words and phrases. A message is a plain answer when it holds only one kind, and fillers. */
export interface PlainAnswers {
  yes: string;
  no: string;
  /** A no, except after a yes to an action that cancels something. */
  cancel: string;
  /** Starts with a word for yes, and means something else. */
  notYes?: string;
  /** Asks to hear the question again. */
  repeat: string;
  fillers: string;
}

export interface Catalogue {
  phrases: Phrases;
  /** What a caller hears in place of the phrases that speak of a screen. */
  onCall: Pick<Phrases, "willFollowUp" | "cannotShow" | "personCalled">;
  answers: PlainAnswers;
}
