title: What happened?
level: B1
setting: You lost something last week. Tell your friend the story, in the past tense. It can be true, or you can make it up.
focus: [tense, verb forms]
words:
  wallet: a small, flat case for money and cards
  realise: to suddenly know or understand something
  lost property office: the place where things that people have lost are kept
  relieved: happy because something bad is over
  stolen: taken by a thief
choices:
  thing: [phone / mobile, wallet / purse, keys, bag / backpack / handbag, passport, umbrella, laptop / computer, glasses, watch]
steps:
  - name: what
    say: I heard that you had a bad day last week. What did you lose?
    answers:
      - examples: ["I lost my {thing}.", "I left my {thing} somewhere.", "Someone stole my {thing}."]
        reply: Oh no, not your {thing}!
      - reply: Oh no!
  - name: where
    say: Where were you, and what were you doing?
  - name: realise
    say: And when did you realise? How did you feel?
  - name: action
    say: What did you do next?
    answers:
      - examples: ["I went to the police.", "I called the police station.", "I reported it."]
        reply: That was the right thing to do.
      - examples: ["I went back and looked everywhere.", "I searched for it.", "I tried to find it."]
        reply: I would have done the same.
      - examples: ["I asked someone for help.", "I called my friend.", "I talked to the staff."]
        reply: It's good that you asked for help.
      - reply: I see.
  - name: found
    say: So, was there a happy ending? Did you find what you lost?
    answers:
      - examples: ["Yes, I did.", "I found it in the end.", "Someone gave it back to me."]
        reply: You must be so relieved!
      - examples: ["No, I didn't.", "I never found it.", "It's still missing.", "I had to buy a new one."]
        reply: What a shame.
        next: lesson
  - name: how
    say: Tell me how it happened.
    next: goodbye
  - name: lesson
    say: What will you do differently next time?
  - name: goodbye
    say: Thanks for telling me the story. I hope that this week is better!
    end: true
