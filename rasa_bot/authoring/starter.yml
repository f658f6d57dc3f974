# A role-play for Uptake. Change the words, and keep the shape.
# A line that starts with "# " is a note for you; the tutor ignores it.
# Check this file with `uptake check`, and rehearse it with `uptake talk --text`.

title: My role-play
level: A2                        # A1, A2, B1 or B2
setting: You are at a fruit market. Buy some fruit.

# Errors of these types are corrected first.
focus: [articles, plurals]

# The tutor explains these words when asked, and offers them to a learner who describes one.
words:
  bag: the thing that you carry shopping in

# Things that the learner can choose. "/" gives another name for the same thing.
choices:
  fruit: [apples, bananas, oranges / mandarins]

steps:
  - name: ask
    say: Hello! What would you like?
    answers:
      # Give about three examples. Learners can use their own words.
      - examples:
          - I'd like some {fruit}, please.
          - Can I have some {fruit}?
          - I want to buy {fruit}.
        reply: Here are your {fruit}.
        goal: Buy some fruit     # On the learner's checklist, and ticked when they do it.
      - examples:
          - What do you have?
          - What fruit do you sell?
        reply: I have apples, bananas and oranges.
        next: ask                # Stay at this step. Without `next`, the following step comes.

  - say: Do you need a bag?
    answers:
      - examples: ["Yes, please.", "Yes, I need one."]
        reply: Here you are.
      - examples: ["No, thanks.", "I have a bag."]
        reply: Great.

  - say: What is your favourite fruit?   # With no answers, any answer moves on.

  - say: Thank you. Goodbye!
    end: true                    # This is said, and the role-play is over.
