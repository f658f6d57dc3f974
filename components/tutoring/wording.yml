# Everything the tutor says, apart from the role-plays. Lines under one name take turns.
# Keep them short, plain, and clear to someone who only hears them.
# To change them for your class, copy any part into wording.yml in Uptake's home folder.

lines:
  # Prompts. A line is never used if it would give the answer away, so each kind needs several.
  clarification:
    - Sorry? Check your English, and say that again.
    - Almost. Check your English, and try again.
    - Nearly right. Please try once more.
  repetition:
    - "{wrong}? Check that, and try again."
    - "{wrong}? Almost. Try again."
  elicitation:
    - "Almost. {start}...?"
    - "Nearly. Try again: {start}...?"
  clue:
    - "Almost. {clue} Try again."
    - "Nearly. {clue} Try once more."

  you_said:
    - "You said: {said}."
  check_that:
    - Check that part, and say it again.
    - Almost. Try that once more.
  hint:
    - "Now say that with {target}."
    - "Try that again, with {target}."

  # Giving the form.
  recast:
    - "Ah, {turned}."
    - "I see, {turned}."
  explicit:
    - "We say: {right}."
  explanation:
    - "We say: {right}. {why}"

  fixed:
    - That's it!
    - Yes, that's right.
    - Good, that's it.
  rephrased:
    - Yes, that works too.
    - Good, you can say it that way.
  acknowledged:
    - Thanks.
    - OK.
  partly:
    - You fixed one thing. There is one more.
    - That's one part fixed.
  self_corrected:
    - Well corrected!
    - Good, you fixed it.
  revised:
    - No problem.
    - OK.

  # Bridging the gap.
  word_found:
    - "The word is: {word}."
    - "You can say: {word}."
  word_unknown:
    - I don't know that word, sorry. Use other words.
  form_found:
    - "It's: {word}."
    - "You need: {word}."
  go_on:
    - Take your time. Go on.
    - No hurry. Go on.
  wait:
    - Take your time.
    - No hurry.

  # Making sure of what was meant.
  confirm_values:
    - "Did you say {values}?"
    - "Sorry, do you mean {values}?"
  confirm_answer:
    - "Do you mean: {example}?"
    - "Just to be sure, do you mean: {example}?"
  yes_or_no:
    - Sorry, is that a yes or a no?
  denial:
    - My mistake, sorry.
  which:
    - "Which one: {values}?"
  how_many:
    - "And how many {things}?"
  which_date:
    - And on which day?
  which_time:
    - And at what time?
  which_detail:
    - "And what is the {detail}?"

  # Fair English that is none of the step's answers. These must never sound like the learner's failure.
  unlisted:
    - I'm sorry, that isn't one of the choices here.
    - I see. I'm afraid that isn't a choice here.
  offer:
    - "You can choose {values}."
  or:
    - "Or: {example}"
  refusal:
    - All right, not that.
    - OK, not that, then.
  aside_question:
    - I'm sorry, I can't tell you that.
    - Good question, but I'm afraid I can't say.
  aside:
    - I see. I can't say much about that.
    - Ah, I see. Thanks for telling me.
  again:
    - Yes, I've got that.
  greeting:
    - Hello!
  thanks:
    - You're welcome.
  not_caught:
    - Sorry, I didn't catch that.

  # For an open answer, and in place of a reply that would not fit the news.
  good_news:
    - Oh, that's good!
    - That's great!
  bad_news:
    - Oh, I'm sorry to hear that.
    - I'm sorry to hear that.
  plain_news:
    - I see.
    - OK.

  # Help.
  example:
    - "You can say: {example}"
    - "Try this: {example}"
  anything:
    - Any answer is fine. A few words are enough.
  meaning:
    - "{word} means: {meaning}."
  meaning_unknown:
    - Sorry, I can't explain that word.
  slower:
    - Of course.
  misheard:
    - Sorry, I heard you wrong.
    - My mistake, sorry.
  confirm_stop:
    - Do you want to stop here?
  confirm_restart:
    - Do you want to start again?
  confirm_switch:
    - Do you want to stop, and choose another role-play?
  staying:
    - OK, let's go on.
  restarted:
    - OK, from the beginning.

  # These must never sound like a prompt about grammar.
  not_heard:
    - I couldn't hear you. Please speak a little louder.
    - I didn't hear anything.
  not_understood:
    - I heard you, but I didn't understand what you want.
    - I'm not sure what you mean.
  foreign:
    - Sorry, I only understand English. Please say it in English.
  move_on_with:
    - "Never mind. Let's say {values}."
    - "That's OK. Let's say {values}."
  move_on:
    - Never mind. Let's go on.
    - That's OK. Let's go on.

  summary_fixed:
    - "You fixed this yourself: {items}."
  summary_practise:
    - "To practise: {items}."
  summary_more:
    - "Corrections in your review: {count}."
  summary_clean:
    - I have no corrections for you. Well done!
  summary_end:
    - That's the end.

  # Saying one's own sentences again.
  practice_title:
    - Say it again
  practice_setting:
    - These are your own sentences. Put each one right.
  practice_asked:
    - "The question was: {question}"
  practice_ask:
    - Now say it correctly.
    - Can you put that right?
  practice_not_yet:
    - Not yet.
  practice_repeat:
    - Now you say it.
  practice_later:
    - Never mind. We'll come back to that one.
  practice_summary:
    - "That's all for now. Right the first time: {right} of {count}. The rest will come back another day."
  practice_all_right:
    - That's all for now. You put everything right the first time. Well done!

  menu:
    - "Which role-play would you like? Type its name.\n{items}"

# For each type of error: the prompts to prefer, best first, and the clues.
# Learners at B1 and above get `advanced_clues` where there are any.
types:
  articles:
    prompts: [elicitation, clue, repetition, clarification]
    clues: ["Check the little word before the thing.", "Check your little words."]
    advanced_clues: ["Check your articles."]
  plurals:
    prompts: [clue, elicitation, repetition, clarification]
    clues: ["One, or more than one?", "Check your plurals."]
    advanced_clues: ["Singular or plural?"]
  agreement:
    prompts: [elicitation, clue, repetition, clarification]
    clues: ["Check the verb.", "Check your verb."]
    advanced_clues: ["Match your verb with its subject."]
  tense:
    prompts: [elicitation, clue, repetition, clarification]
    clues: ["Think about the time. Past, now, or future?", "Past, now, or future?"]
    advanced_clues: ["Check your tense."]
  verb forms:
    prompts: [elicitation, repetition, clue, clarification]
    clues: ["Check the verb.", "Check your verb."]
    advanced_clues: ["Check your verb form."]
  prepositions:
    prompts: [elicitation, repetition, clue, clarification]
    clues: ["Check your little words."]
    advanced_clues: ["Check your prepositions."]
  pronouns:
    prompts: [repetition, elicitation, clue, clarification]
    clues: ["Check the word for the person or thing.", "Check your little words."]
    advanced_clues: ["Check your pronouns."]
  questions:
    prompts: [clue, elicitation, repetition, clarification]
    clues: ["Think about how we ask questions.", "Check your question."]
  negation:
    prompts: [repetition, clue, elicitation, clarification]
    clues: ["Think about how we say no.", "Check your negative."]
  comparatives:
    prompts: [repetition, elicitation, clue, clarification]
    clues: ["Think about how we compare things."]
  word order:
    prompts: [clue, repetition, elicitation, clarification]
    clues: ["Check the order of the words.", "Check your word order."]
  word choice:
    prompts: [repetition, elicitation, clarification, clue]
    clues: ["We use a different word here.", "Change one word."]
  other:
    prompts: [repetition, elicitation, clarification]
    clues: []

# How a hint names each structure that a step may `use`.
structures:
  past tense: the past tense
  present perfect: the present perfect, like "I have seen"
  future: a future form, like "will" or "going to"
  comparatives: a word that compares, like "bigger" or "more careful"
  questions: a question
  modals: a word like "can", "should" or "must"
  conditionals: '"if" or "would"'

# Why a form is right. Each is given only where it is true of the very words that changed.
reasons:
  an: Before a vowel sound, we use "an".
  a: Before a consonant sound, we use "a".
  set_phrase: Here we say "{new} {after}".
  only_one: Before "{after}", we need "the".
  one_thing: For one person or thing, we need "a" or "an".
  one_of_many: It is one of many, so we say "{new}", not "the".
  known_thing: We know which one it is, so we say "the".
  uncountable_article: We can't count "{noun}", so we don't use "{old}".
  plural_article: '"{old}" means one, so we don''t use it for more than one.'
  in_general: For things in general, we don't use "the".
  no_article: Here we don't use "{old}" before "{after}".
  name_with_the: This name has "the" before it.
  needs_the: When it is clear which one we mean, we use "the".

  uncountable: We can't count "{noun}", so it has no plural.
  irregular_plural: This word is irregular. For more than one, we say "{new}".
  one_of: After "one of", we use the word for more than one, "{new}".
  plural_after: '"{before}" means more than one, so we say "{new}".'
  plural: For more than one, or for things in general, we say "{new}".
  singular_after: '"{before}" goes with one thing, so we say "{new}".'
  singular: Here we say "{new}", with no plural ending.
  many: For things that we can count, we say "{new}".
  much: For things that we can't count, we say "{new}".
  these: For more than one, we say "{new}".
  this: For one thing, we say "{new}".

  indirect_question: This question is inside another sentence, so the person or thing comes before the verb.
  question: In a question, "{first}" comes before the person or thing.
  question_with_do: To ask this question, we need "{first}" before the person or thing.
  double_negative: One word for "no" is enough in a sentence.
  not_after_helper: We put "not" after "{first}".
  negative_with_do: To say no with this verb, we use "{first} not".
  "not": Here we say "not". We use "no" before a thing.

  no_more: This word compares by itself, so it needs no "more" or "most".
  with_more: With a long word, we use "{first}", not an ending.
  than: To compare two things, we use "than".
  superlative: For number one in a group, we use "{new}".
  comparative: To compare two things, we use "{new}".

  if_no_will: After "if" or "when", we use the present for the future, with no "will".
  imagined: When we imagine something, "if" takes a past form, and "would" goes in the other part.
  finished_time: That time is finished, so we use the simple past.
  past: This is about the past, so we say "{new}".
  until_now: It began in the past and goes on now, so we use "have" or "has".
  present_perfect: This is about the time up to now, so we use "have" or "has".
  future: This is about the future, so we say "{new}".
  state: This verb tells how things are, so it has no "ing".
  habit: This happens again and again, so the verb has no "ing".
  in_progress: It is happening now, so we say "{new}".
  present: This is not about the past, so we say "{new}".

  irregular: The verb "{base}" is irregular. It changes to "{new}".
  plain_verb: After "{helper}", we use the plain verb, "{new}".
  no_to: After "{helper}", we don't use "to".
  ing_after_preposition: After "{before}" here, the verb ends in "ing".
  ing_after_be: After "{helper}" here, the verb ends in "ing".
  ing_after_verb: After "{before}", the next verb ends in "ing".
  participle: After "{helper}", we use the form "{new}".
  ed_after_be: After "{helper}" here, we use the form "{new}".
  needs_to: After "{before}", we need "to" before the next verb.
  purpose: To say why we do something, we use "to" and the verb.
  needs_be: This sentence needs the verb "{new}".
  no_be: '"{after}" is the verb here, so we don''t need "{old}".'

  third_person: After "{before}", the verb ends in "s".
  after_subject: After "{before}", we say "{new}".
  verb_for_one: For one person or thing, we say "{new}".
  verb_for_more: For more than one, we say "{new}".

  on_days: With days, we use "on".
  in_months: With months, seasons and years, we use "in".
  at_times: With clock times, we use "at".
  for_how_long: To say how long, we use "for".
  since_when: To say when it began, we use "since".
  by_transport: To say how we travel, we use "by".
  no_preposition: We don't use "{old}" before "{after}" here.
  straight_after: We don't use "{old}" after "{before}" here.
  goes_with: Here "{before}" goes with "{new}".

  needs_subject: The verb needs a word before it. Here it is "{new}".
  one_subject: You have named the person or thing, so you don't need "{old}" too.
  needs_object: After "{before}", we need to say who or what.
  owner: To say whose it is, we use "{new}".
  object: After a verb, or a word like "for", we say "{new}".
  subject: For the person who does it, we say "{new}".
  who: For people, we use "who".
  there_is: To say what is in a place, we use "there is" or "there are".

  age: For age, we use "am", "is" or "are", not "have".
  feeling: For how a person feels, we say "{new}".
  adverb: To say how, we use "{new}".
  how_often: '"{first}" goes before the main verb.'
  adjective_first: The describing word goes before the thing.
  order: The words go in this order, "{new}".
  missing_word: We need "{new}" here.
  extra_word: We don't need "{old}" here.
  other_words: Here we say "{new}", not "{old}".

# Learners at B1 and above get these in their place.
advanced_reasons:
  one_thing: A singular countable noun needs "a" or "an" here.
  uncountable_article: '"{noun}" is uncountable, so it takes no "{old}".'
  plural_article: We don't use "{old}" with a plural noun.
  uncountable: '"{noun}" is uncountable, so it has no plural.'
  irregular_plural: The plural is irregular, "{new}".
  plural_after: After "{before}", the noun is plural.
  one_of: After "one of", the noun is plural.
  many: We use "{new}" with countable nouns.
  much: We use "{new}" with uncountable nouns.
  indirect_question: In an indirect question, the subject comes before the verb.
  question: In a question, "{first}" comes before the subject.
  question_with_do: This question needs the auxiliary "{first}" before the subject.
  double_negative: Standard English has one negative in a clause.
  superlative: This needs the superlative.
  comparative: This needs the comparative.
  until_now: For something that began in the past and goes on now, we use the present perfect.
  present_perfect: For the time up to now, we use the present perfect.
  state: This verb describes a state, so we use the simple form.
  habit: For a habit, we use the simple form.
  ing_after_preposition: After a preposition, the verb ends in "ing".
  participle: After "{helper}", we need the past participle.
  verb_for_one: The subject is singular, so we say "{new}".
  verb_for_more: The subject is plural, so we say "{new}".
  needs_subject: The clause needs a subject. Here it is "{new}".
  one_subject: The clause has a subject already, so "{old}" is one too many.
  needs_object: '"{before}" needs an object here.'
  adverb: This needs the adverb, "{new}".
  adjective_first: An adjective goes before its noun.

# The tutor understands requests for help in the learner's own words. Phrases listed here always work as well, such as
# your class's own. The kinds are: repeat, slower, faster, stuck, misheard and why.
requests:
  misheard:
    - That's not what I said.
