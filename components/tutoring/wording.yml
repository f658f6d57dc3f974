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
    - Thanks.
    - OK.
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
    - Ah, I see. I can't help with that, I'm afraid.
  again:
    - Yes, I've got that.
  greeting:
    - Hello!
  thanks:
    - You're welcome.
  goodbye:
    - One moment, before you go.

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
  leaving:
    - You can close this role-play at any time, and start it again or choose another. Or we can go on.

  # These must never sound like a prompt about grammar.
  not_heard:
    - I couldn't hear you. Please speak a little louder.
    - I didn't hear anything.
  not_understood:
    - I heard you, but I didn't understand what you want.
    - I'm not sure what you mean.
  foreign:
    - Sorry, I only understand English.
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
  summary_clean:
    - I have no corrections for you. Well done!
  summary_end:
    - That's the end.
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

# Why a form is right. One is given only where it is true of the very words that changed.
reasons:
  an: Before a vowel sound, we use "an".
  a: Before a consonant sound, we use "a".
  one_thing: For one thing, we need "a" or "an".
  no_article: We don't use "{old}" here.
  plural: For more than one, we say "{new}".
  singular: Here we say "{new}", with no plural ending.
  after_subject: After "{before}", we say "{new}".
  past: It happened in the past, so we say "{new}".
  irregular: The verb "{base}" is irregular. It changes to "{new}".
  plain_verb: After "{before}", the verb has no ending.
  no_to: After "{before}", we don't use "to".
  needs_to: After "{before}", we need "to" before the next verb.
  preposition: Here we use "{new}", not "{old}".
  missing_word: We need "{new}" here.
  extra_word: We don't need "{old}" here.
  question: In this question, "{first}" comes first, before the person or thing.
  comparative: To compare, we say "{new}", with no "more".

# The tutor understands requests for help in the learner's own words. Phrases listed here always work as well, such as
# your class's own. The kinds are: repeat, slower, faster, stuck, misheard and why.
requests:
  misheard:
    - That's not what I said.
