// The wording that the engine knows, as lists to extend. Each entry is a regular expression that is tried on one
// sentence in lower case. `~` stands for a few words in between.

const GAP = '\\b.{0,60}?\\b';

function anywhere(...entries: string[]): RegExp {
  return new RegExp(`(?<![\\w-])(?:${entries.join('|').replaceAll(' ~ ', GAP)})(?![\\w-])`);
}

/** Matches at the start of the sentence, after any mentions and filler words. */
function opening(...entries: string[]): RegExp {
  const lead = `(?:@[\\w/-]+|also|and|but|so|then|now|just|well|oh|ah+|aha|hm+|ok|okay|hey|hi|btw|maybe|perhaps|actually)`;
  return new RegExp(`^\\W*?(?:${lead}[\\s,:;!–—-]+){0,4}(?:${entries.join('|').replaceAll(' ~ ', GAP)})(?![\\w'-])`);
}

const EDIT_VERBS =
  `add adjust align assert avoid bump cache call change check clarify clean confirm consider convert cover
  create define delete describe do document don't double-check drop ensure escape expand explain extract fix fold guard
  handle hoist implement import include indent inline keep let's make mark mention merge move pass pin prefer pull push put
  rebase refactor regenerate remove rename reorder rephrase replace rerun resolve restore return reuse revert reword
  rework rewrite run sanitize set simplify sort split squash swap switch take tell throw try undo update use validate verify
  wrap write`.split(/\s+/);

const PERSON = "(?:you|your|yours|@[\\w-]+(?:'s)?)";
const INPUT =
  '(?:input|opinion|thoughts?|take|view|advice|feedback|help|answer|reply|response|confirmation|eyes|call|decision)';

// What a sentence asks for

export const REVIEW_AGAIN = anywhere(
  '(?:another|a second|a fresh|one more|a final|one last) (?:quick )?(?:look|pass|review|round|go|glance|peek|once-over)',
  '(?:look|review|check|verify|read|you see|go over|go through) ~ (?:again|once more|one more time)',
  're-?(?:review|check|approv)(?:e|ing)?',
  'back (?:to you|in your court)',
  'ptal',
);

export const REVIEW = anywhere(
  '(?:ready|in (?:a |good )?(?:state|shape)) (?:for|to be) ~ (?:review(?:ed|ers|ing)?|look(?:ed)?|eyes|you|feedback|pass|round)',
  'ready (?:to review|when(?:ever)? you are)',
  '(?:good|open|up) (?:for|to) (?:a |be )?(?:review(?:ed)?|looked at)',
  'can (?:now )?(?:be reviewed|(?:start|begin) (?:the |your )?review(?:ing)?)',
  'review(?: |-)?(?:ready|away)|reviewable',
  '(?:reviews?|feedback) (?:is |are |would be )?(?:very )?(?:welcome|appreciated)',
  '(?:please|pls|plz|you|someone|somebody|anyone|mind|to) (?:please )?(?:review(?:ing)?|approv(?:e|ing)|sign off)(?= this| it| the| when|\\W*$)',
  '(?:please|pls|plz|you|someone|somebody|anyone|mind) (?:please )?(?:tak|hav|giv)(?:e|ing) (?:this |it )?a (?:quick )?(?:look|review|pass|once-over)',
  '(?:have|take) a look when|(?:could|can|would) (?:have|take|give (?:this|it)) a (?:quick )?(?:look|review|pass|once-over)',
  'cast (?:an|your) eyes?|(?:look|go) (?:this|it) over|(?:out of|no longer an?) draft|dig in',
  '(?:get|need|needs|like|love|appreciate|for) (?:a|your) (?:review|approval|sign-?off)(?= on| here| of| when| please|\\W*$)',
  'rfr|have at it|good to go|all yours',
);

export const DECISION = anywhere(
  `(?:up to|leave (?:it|this|that) (?:up )?to|defer to) @[\\w-]+`,
  '(?:you|to|should|must) (?:decide|choose|pick)',
  'which ~ (?:prefer|want|go with|pick|rather)',
  `(?:needs?|waiting (?:on|for)) (?:a|${PERSON}) (?:decision|call|ruling)`,
);

export const ACKNOWLEDGEMENT = anywhere(
  '(?:please|pls|you) (?:please )?(?:ack|acknowledge)',
  "(?:confirm|let me know) ~ you(?:'ve| have) (?:seen|read)",
);

/** Asks for an answer without a question mark. */
export const INVITATION = anywhere(
  'let (?:me|us) know (?:what|which|whether|how|when|your|if (?!you (?:need|have any|want any)|there|anything))\\w*',
  'lmk|wdyt|thoughts$',
  `(?:needs?|want|like|love|appreciate|value|welcome|get|hear|use|grateful for|curious about|interested in) ${PERSON} ${INPUT}`,
  `(?:like|love|want|keen|curious) to (?:know|hear|understand)`,
  "(?:i'm|i am|i was|just) (?:wondering|curious)|i wonder (?:if|whether|why|what)",
  "i (?:don't|do not|can't) (?:quite |really |fully )?(?:understand|follow|get|see why)",
  '(?:please|pls|plz) (?:explain|clarify|confirm|elaborate|advise|weigh in|chime in|tell)',
  '@[\\w-]+ (?:to|should|must|needs to|has to) (?:confirm|check|verify|answer|weigh in|chime in|approve|sign off)',
  'over to you|tell (?:me|us) (?:which|what|whether|where|when|why|how|if)|walk (?:me|us) through',
  'hop(?:e|ing) (?:that )?(?:you|@[\\w-]+) (?:can|could|might|knows?)',
);

export const QUESTION_OPENING = opening(
  '(?:why|how|what|where|which|who) (?:is|are|was|were|do|does|did|not|would|should|will|can|could|about|come|happens)(?: not|n.t)?',
  "(?:is|are|does|did|do|should|shall|can|could|would|will|have)(?:n't)? (?:you|we|i|this|that|these|it|there)",
  "(?:what|where|who|how)'s|how (?:many|much|long|big|often)|why(?= \\w+(?: \\w+)?$)",
  'any (?:reason|chance|idea|ideas|thoughts|objections?|updates?|news)',
  'question(?=:)',
);

export const PING = opening('(?:friendly |gentle )?(?:ping|bump|nudge|reminder)(?=\\W*(?:@|$|on |for ))');

export const CHANGE = anywhere(
  'please(?! (?:note|ignore|disregard|feel free|see))|pls|plz|kindly',
  '(?:can|could|would|will) (?:you|we)|mind \\w+ing',
  "(?:you|we|this|that|it|these|they)(?:'ll| will| still| also| really| probably| may| might){0,2} (?:needs?|ha(?:ve|s) to|must|ought to|want to)",
  '^needs \\w+|(?:i|we) (?:would )?(?:ask|request) that',
  "must(?! (?:have|be (?:a|an|the|why)|say|admit))|(?:has|needs) to|(?:have|need) to be|(?:isn't|not) enough",
  "(?<!\\bi )should(?:n't| not)?(?! (?:now )?(?:be (?:fine|good|ok|okay|ready|fixed|safe|all set|back|green|enough)|work|do|pass|fix|help))",
  "i(?:'d| would) (?:much |really |still |also )?(?:prefer|rather|suggest|recommend|like|expect|want)",
  'i (?:still |strongly )?(?:suggest|recommend|propose)',
  "(?:would|it'd|might|may) be (?:much )?(?:better|good|great|nice|cleaner|clearer|safer|simpler|helpful|worth)",
  '(?:still )?needs? (?:an?|the|to|some|more|tests?|docs|\\w+ing)',
  'if you (?:could|would|can)|(?:need|want|like|ask) you to|missing (?:an?|the|some|tests?|docs)',
  "make sure|remember to|(?<!\\bi )forgot|how about|what about|why not|let's",
  '(?:before|until) (?:we |this (?:can |is )?)?(?:merg\\w+|land\\w*|go(?:es)? in|ship\\w*)',
);

/** Puts a change straight to the reader. */
export const OUTRIGHT = anywhere(
  'please|pls|plz|(?:can|could|would) you|you (?:could|would|mind)|(?:need|want|like|ask) you to|make sure|remember to',
  "don't forget|before (?:you )?merg\\w+|^@[\\w-]+",
);

export const IMPERATIVE = opening(
  `(?:${EDIT_VERBS.join('|')})(?! (?:is|was|looks?|seems?|works?|passe[sd]|sense|worry|whenever|away|when ready|at will)\\b|:)`,
  '(?:issue|suggestion|todo|chore|bug|typo|blocker)(?: \\([\\w, -]+\\))?(?=:)',
);

/** Reporting a fault to the author asks for a change. */
export const DEFECT = anywhere(
  "(?:doesn't|does not|don't|won't|will not|isn't|is not|no longer|never|fails? to) (?:seem to )?(?:work|build|compile|start|run|load|pass|apply|handle|match|close|release|cover)\\w*",
  '(?:this|that|it|which|now|still|build|ci|tests?|app|page|job) (?:will |would |can |now |still |is |are )?(?:breaks?|leaks?|crash(?:es)?|fails?|failing|throws?|panics?|hangs?|deadlocks?|segfaults?|overflows?|races?)',
  '(?:is|are|looks?|seems?|still) (?:still )?(?:broken|missing|wrong|incorrect|unsafe|unused|outdated|inverted|red)',
  'typo|off[- ]by[- ]one|race condition|merge conflicts?|(?:a|is a|causes a) regression',
  "i(?:'m| am)? (?:still )?(?:get|getting|see|seeing) (?:an?|this|the following) (?:\\w+ )?(?:error|crash|failure|exception|warning)",
  'nack',
);

/** Turns a reviewer's otherwise neutral sentence against the change. */
export const OBJECTION = anywhere("but|however|though|still|disagree|not convinced|i don't think|instead");

// What makes a request optional, or no request at all

export const OPTIONAL = anywhere(
  '(?:nano|micro|mu|tiny)?-?nits?|nitpick(?:s|y|ing)?|non[- ]?block(?:ing|er)|bikeshed(?:ding)?',
  'optional(?=\\W*$|\\s?[:,;)\\]–—-])|(?:totally|entirely|purely|completely|strictly) optional|optionally',
  "(?:not|isn't|no) (?:a )?(?:blocker|must|big deal|biggie|dealbreaker)|not blocking(?= *[,:;.)]| but| the| this|$)|(?:won't|wouldn't) block",
  '(?:feel free|fine|ok|okay|free|welcome) to (?:ignore|skip|leave|disregard|keep|merge|punt)',
  '(?:ignore|skip|disregard) (?:this |it |me )?if|take it or leave it|either way is fine|fine either way|fine as(?: it)?[ -]is',
  '(?:up to you|your call)|no strong (?:opinion|feelings?|preference)|not (?:required|necessary|important|mandatory|essential|critical)(?= *[,:;.)]| at all| for| but| though|$)',
  '(?:only )?if you (?:want|like|prefer|feel like|fancy|care)(?: to| it)?(?= *[,;.)]|$)|if you (?:ever |happen to )?(?:re)?touch',
  '(?:in|for|as|be) (?:a|some) (?:follow-?up|follow up|(?:later|separate|future) (?:pr|pull request|change))|(?:can|could) wait|some other time',
  'just a (?:thought|preference|suggestion)|(?:personal|pure|purely|just|matter of|only) (?:a |my )?(?:preference|taste|cosmetic|style)|food for thought',
  '(?:happy|fine|ok|okay|content) ~ (?:as(?: it)?[ -]is|either way|without it|if (?:you|it) (?:don.t|stays?))|no (?:pressure|obligation)',
  "(?:don't|do not) (?:feel strongly|mind|have to|insist)|not (?:for|in) this (?:pr|change|one)|not worth (?:holding|blocking)|nice[- ]to[- ]have",
  'no need to (?:change|address|fix|act)',
);

/** Starts a new point, which an earlier "nit" does not cover. */
export const NEW_POINT = /^(?:also|but|however|separately|more importantly|that said|one (?:real|more|other))\b/;

export const RHETORICAL = anywhere(
  '(?:how|why) ~ (?:ever|on earth|in the world)',
  '(?:how|why) (?:did|has|have|had|was) ~ (?:miss(?:ed)?|nobody|no one|never|not (?:notice|catch|think|see)|so long|for years|all this time|all these)',
  "why didn't (?:we|i|anyone) ~ (?:sooner|earlier|before|ago|think of)",
  "who (?:knew|knows|[cw]ould(?:'ve| have) (?:thought|guessed|imagined|known|expected)|needs|even|doesn't (?:love|like))",
  'what (?:was i|were we) thinking|what could (?:possibly )?go wrong|can you believe|where has this ~ been',
  "(?:isn't|aren't) (?:it|that|this|\\w+) (?:just |so )?(?:fun|great|lovely|nice|neat|beautiful|wonderful|satisfying|amazing|the best)",
  "(?:don't|do not) you (?:just )?(?:love|hate)|would you (?:believe|look at that)",
  'how (?:cool|nice|neat|great|good) is (?:that|this)',
);

export const MARVELLING = anywhere(
  '(?:how|why) (?:\\w+ )?(?:did|had|has|was|were|long (?:has|was|had|have))|(?:how|why) ~ (?:nobody|no one|never)|who (?:wrote|thought|did)',
  '(?:is|was) there (?:anything|any (?:better|greater))|what were|ever|all along|this whole time|all this time',
);

export const PLEASANTRY = anywhere(
  'thanks?|thx|ty|tysm|cheers|kudos|hats off|appreciated?|props|bravo|praise',
  'lgtm|sgtm|(?:concept |code review |tested |re-?|ut|t|cr)?ack|ship it|approv(?:ed|ing)|\\+1',
  '(?:looks?|looking|sounds?|seems?|all|reads?) (?:\\w+ )?(?:good|great|fine|right|reasonable|solid|correct|sensible|well|ok|okay|better)',
  'nice(?:ly)?|neat|great|awesome|excellent|perfect|beautiful|lovely|brilliant|elegant|clever|cool|sweet|slick|tidy|wow|glad|love',
  'admirabl[ey]|impressive(?:ly)?|exemplary|superb|fantastic|wonderful(?:ly)?|beautifully|delightful|a (?:pleasure|joy) to',
  'good (?:catch|call|find|job|work|stuff|idea|point|that|to (?:know|see|go))|well (?:done|spotted)',
  '(?:much|way|so much|a lot|far) (?:cleaner|clearer|better|nicer|simpler|easier|more readable)|(?:big|huge|real) improvement',
  "couldn't (?:have ~ better|be (?:clearer|simpler|cleaner|happier))|exactly (?:what|right)|spot on|well (?:named|put|written|explained)",
  'i (?:really )?like (?:this|that|it|how|the)|til',
  'makes? (?:\\w+ )?sense|fair(?: enough| point)|got it|gotcha|understood|agreed?|i see(?=\\W*$|,)|that (?:explains|works|answers|clears)',
  "(?:works?|fine|ok|okay|good) (?:for|by|with) me|(?:that's|this is|it's) fine|no objections?|you(?:'re| are) right",
  '^(?:ah,? |oh,? )?(?:ok|okay|right|alright|sure|yes|yep|yeah|true|indeed|noted)(?=\\W*$)',
);

export const INFORMATION = opening(
  'fyi|fwiw|for (?:your information|context|reference|the record|posterity|future|other|anyone|those)',
  '(?:a )?heads[ -]up|note to self|(?:side ?)?note(?=:)|noting|context(?=:)|background(?=:)|thought(?=:)',
  'so you know|in case (?:you|anyone|it)|as an aside|fun fact',
);

/** Points at the inline comments of a review. */
export const POINTER = anywhere(
  'inline|in-line|below|in the (?:diff|threads?|code|files)|on the diff',
  '(?:some|few|couple(?: of)?|several|two|three|four|one|my|the|these|those|minor|small|of) (?:\\w+ ){0,2}(?:comments?|notes?|remarks?|observations?|annotations?|questions?|suggestions?|things?|points?|threads?)',
  'see comments|comments? (?:left|added)',
);

export const POINTER_FILLER = anywhere(
  'take a look|have a look|(?:address|fix|resolve|check|see|handle|sort|go through|work through|look at) (?:them|those|these)',
);

/** Shows that a summary goes beyond its inline comments. */
export const ADDITION = anywhere('also|besides|apart from|aside from|other than|in addition|on top of|plus|separately');

/** A whole sentence that is meant for a bot. */
export const COMMAND = /^(?:[/!][a-z][\w-]*(?: \S+){0,4}|bors \S+.*|(?:retest|ok to test|test) this please\W*)$/;

// What closes a request

export const WITHDRAWAL = anywhere(
  'never ?mind|nvm|(?:scratch|forget|disregard|ignore|strike) (?:that|this|it|me|my|what i|i (?:said|asked)|the (?:above|question))',
  'withdrawn?|withdrawing|retract(?:ed|ing)?|take (?:that|it) back',
  'my (?:bad|mistake)|i (?:misread|misunderstood|missed (?:that|it|the)|was wrong|overlooked)',
  '(?:found|spotted|figured|worked|see) it(?: out| now)?(?=\\W*$|,)|answer(?:ed|ing) my own',
);

export const NO_ACTION = anywhere(
  'no (?:further )?(?:action|response|reply|answer|changes?|work) (?:is |are )?(?:needed|required|necessary)',
  "no need(?=\\W*$|,| to| for| here)|(?:not|isn't|no longer|won't be|will not be) (?:needed|necessary|required)(?=\\W*$|,| here| any| after| to do)",
  'nothing (?:\\w+ )?(?:to (?:do|change|fix)|for you to|needed|needs)',
  "(?:don't|doesn't|do not) (?:need|have) to|don't (?:bother|worry)|(?:you )?can (?:safely )?(?:skip|ignore|leave) (?:this|that|it)",
  'leave (?:it|this|that) as(?: it)?[ -]is',
);

export const ADDRESSED = anywhere(
  'done|fixed|addressed|resolved|updated|added|removed|changed|renamed|moved|applied|implemented|handled|sorted|dropped',
  'reverted|reworked|rewritten|rewrote|refactored|switched|replaced|extracted|corrected|adjusted|incorporated|covered',
  'pushed (?:a|the|an|some)|made (?:the|those|these|all)|took care of|taken care of|dealt with|in place|(?:is|are) now|now (?:has|have|uses?|handles?|returns?)|(?:is|are) in(?= now|\\W*$)',
);

export const EVERYTHING = anywhere(
  '(?:all|every|each)(?: of)?(?: the| your| my| those)?(?: \\w+)? (?:comments?|feedback|points?|suggestions?|changes|remarks|concerns|notes|issues|nits)',
  '(?:the|your) (?:review |requested )?(?:comments|feedback|suggestions|remarks|concerns)|review comments|requested changes',
  'everything|all (?:done|fixed|addressed|sorted)|(?:fixed|addressed) (?:them )?all',
);

export const ANSWER = opening(
  'yes|yep|yeah|yup|no(?=[,.!]|$)|nope|not (?:yet|really)|sure|right|correct|true|indeed|agreed|exactly',
  'good (?:catch|point|idea|question|call)|because|will do|on it|ok|okay|sorry|oops|thanks|thank you',
  "i (?:did|have|haven't|didn't|will|can|can't)(?=\\W*$|,| not\\W*$)|i (?:think|don't|do not|agree)|it (?:is|does|was|isn't|doesn't)|it's|that's|that is",
);

/** Promises an answer without giving one. */
export const HOLDING = anywhere(
  "(?:i'll|i will|will|let me) (?:get back|come back|look into|think about|find out|(?:check|look|answer|reply|respond) (?:later|tomorrow|and get back|next week))",
);

/** Approval in words, where a project does not use the forge's button. */
export const APPROVAL = opening('lgtm|(?:code review |tested |re-?|ut|t|cr)?ack|looks good to me');

/** Thanks or an approval with this wording leaves the writer's requests open. */
export const RESERVATION = anywhere(
  'modulo|pending|assuming|provided|once|as long as|after (?:you|the|these|those)|subject to',
  'apart from|aside from|other than|except|otherwise|but|though|although|however|still',
);

// Who is meant

/** Just before a mention that informs or credits the person, and asks nothing of them. */
export const BEFORE_PASSING_MENTION =
  /(?:\b(?:f?cc(?:'ing|ing)?|fyi|thanks(?: to)?|thank you|thx|kudos(?: to)?|credit(?: goes)? to|props to|h\/t|per|as|like|by|from|with|what|that|of|than)[:,]? )(?:@[\w/-]+(?:,| and| &)? )*$/;

export const AFTER_PASSING_MENTION =
  /^(?:'s| (?:said|says|suggested|mentioned|pointed|noted|wrote|found|reported|added|did|made|asked|told|and i|has|had|was|is(?! (?:this|that|it|there|the)\b)|fyi|for (?:visibility|awareness))\b)/;

export const SECOND_PERSON = anywhere("you|your|yours|you're|you'd|you've|wdyt");

// What proves blocking

export const WAITS = anywhere(
  `(?:can't|cannot|can not|unable to|won't be able to|not able to|no way to|nothing) ~ (?:until|till|without|before|unless) ~ (?:${PERSON}|answer(?:ed)?|hear back|resolved|addressed|fixed|clarified|confirmed|decided|i (?:know|understand))`,
  `(?:blocked|stuck|stalled|held up|on hold|paused|parked|gated) ~ (?:on|by|until|till|without|pending|for) ~ (?:${PERSON}|answer(?:ed)?|hear back|i (?:know|understand))`,
  `(?:waiting|waits) (?:only |just )?(?:on |for )?${PERSON}|awaiting ${PERSON}`,
  `(?:without|until) ${PERSON} ~ (?:i|we)(?:'m| am|'re| are)? (?:can't|cannot|can not|blocked|stuck|have no way)`,
  `^until ${PERSON} ~ (?:i|we|my|our)|before (?:i|we) can ~ need ~ ${PERSON}`,
  "(?:i|we) (?:can't|cannot) ~ (?:further|continue|proceed|go on|carry on|finish) ~ (?:without|until) (?:it|that|this|then)",
  "(?:i'm|i am|we're|we are) (?:\\w+ )?blocked(?=\\W*$| here| on this| until|,)",
  '(?:blocking|blocks|holding up|holds up) (?:me|us|my|our)',
  `need ${PERSON} ~ (?:before (?:i|we|this|it) can|to (?:proceed|continue|merge|move|go on|finish|unblock))`,
  `(?:only|last) thing ~ (?:holding|blocking|stopping) ~ ${PERSON}`,
  `${PERSON} ~ (?:is|are) (?:what's|what is|all that's|the (?:only|last|one) thing) (?:\\w+ )?(?:holding|blocking|stopping)`,
  `(?:i|we|me|us|my|our|holding) ~ (?:until|till) (?:(?:i|we)(?:'ve)? (?:\\w+ ){1,3})?${PERSON}`,
);

export const DOES_NOT_WAIT =
  /(?:\bnot|n't|\bno longer|\bno(?:thing|body| one)(?:'s| is)?|\bnever) (?:\w+ )?(?:block|wait|stuck|hold|held)/;
