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
  thing:
    - phone / mobile
    - wallet / purse
    - keys
    - bag / backpack / handbag
    - passport
    - umbrella
    - laptop / computer
    - glasses
    - watch
    - key
    - money / cash
    - bank card / credit card
    - ID card
    - ticket
    - ring
    - necklace
    - headphones
    - camera
    - jacket / coat
    - suitcase / luggage
    - bike / bicycle
    - book
    - dog
    - cat
anytime:
  - examples: ["Who told you?", "How did you know?", "How did you hear about it?"]
    reply: Your neighbour told me, but she didn't know the details.
    goal: Ask your friend a question
  - examples: ["Have you ever lost anything?", "Has this ever happened to you?", "Do you lose things too?"]
    reply: I once left my passport in a taxi. Luckily, the driver brought it back.
    goal: Ask your friend a question
  - examples: ["What would you do?", "What would you have done?", "Do you have any advice?"]
    reply: When I lose something, I go back the way I came, and then I try the lost property office.
    goal: Ask your friend a question
  - examples: ["How was your week?", "How are things with you?", "Did you have a good week?"]
    reply: My week was quiet, thanks. I'd rather hear about yours.
    goal: Ask your friend a question
  - examples: ["Do you really want to hear it?", "Do you have time for a long story?", "Am I boring you?"]
    reply: I have plenty of time, and I want to hear everything.
    goal: Ask your friend a question
  - examples: ["Can I make it up?", "Does it have to be true?", "Can I invent a story?"]
    reply: It doesn't have to be true. I just enjoy a good story.
  - examples: ["Please don't tell anyone.", "Can you keep a secret?", "Promise that you won't laugh."]
    reply: Don't worry, you can trust me.
steps:
  - name: what
    say: I heard that you had a bad day last week. What did you lose?
    goal: Say what you lost
    answers:
      - examples: ["I lost my {thing}.", "I left my {thing} somewhere.", "Someone stole my {thing}."]
        reply: Oh no, not your {thing}!
      - reply: Oh no!
  - name: where
    say: Where were you, and what were you doing?
    goal: Say where you were and what you were doing
  - name: realise
    say: And when did you realise? How did you feel?
  - name: action
    say: What did you do next?
    goal: Tell what you did next
    answers:
      - examples: ["I went to the police.", "I called the police station.", "I reported it."]
        reply: That was the right thing to do.
      - examples: ["I went back and looked everywhere.", "I searched for it.", "I tried to find it."]
        reply: I would have done the same.
      - examples: ["I asked someone for help.", "I called my friend.", "I talked to the staff."]
        reply: It's good that you asked for help.
      - examples: ["I called the bank.", "I cancelled my cards.", "I changed my password."]
        reply: That was a good idea.
      - examples: ["I went to the lost property office.", "I asked at the lost and found."]
        reply: That's a good place to try.
      - examples: ["I did nothing.", "I just went home.", "I sat down and cried."]
        reply: It's hard to know what to do at a time like that.
      - reply: I see.
  - name: found
    say: So, was there a happy ending? Did you find what you lost?
    goal: Tell how the story ended
    answers:
      - examples:
          - "Yes, I did."
          - "I found it in the end."
          - "Someone gave it back to me."
          - "It was in my pocket all the time."
        reply: You must be so relieved!
      - examples:
          - "No, I didn't."
          - "I never found it."
          - "It's still missing."
          - "I had to buy a new one."
          - "Not yet, but I'm still looking."
        reply: What a shame.
        next: lesson
      - examples: ["I found it, but it was broken.", "I got it back, but the money was gone.", "Only part of it."]
        reply: So it was only half a happy ending.
  - name: how
    say: Tell me how it happened.
    next: goodbye
  - name: lesson
    say: What will you do differently next time?
  - name: goodbye
    say: Thanks for telling me the story. I hope that this week is better!
    end: true
