title: An invitation
level: A2
setting: Your friend Sam phones to invite you to a party. Say yes or no, and make a plan.
focus: [verb forms, prepositions, negation]
words:
  invite: to ask someone to come to something
  free: not busy
  snacks: small things to eat between meals
  give you a lift: to take you somewhere in my car
choices:
  day: [Sunday, Monday, Tuesday, Wednesday, Thursday, Friday]
  dish: [a cake, some drinks / juice / wine / beer, some snacks / crisps / chips, a salad, a pizza, some fruit, some flowers]
steps:
  - name: invite
    say: Hi, it's Sam! I'm having a party on Saturday. Are you free?
    answers:
      - examples: ["Yes, I am.", "I'd love to come.", "That sounds great.", "I'm free on Saturday."]
        reply: Wonderful!
      - examples: ["No, I'm not.", "Sorry, I'm busy.", "I'm afraid I can't come.", "I have to work on Saturday."]
        reply: Oh, that's a pity.
        next: why
      - examples: ["What time does it start?", "When is the party?"]
        reply: It starts at seven in the evening. Can you come?
        next: invite
      - examples: ["Where is the party?", "Is it at your house?"]
        reply: It's at my flat, near the park. Can you come?
        next: invite
  - name: bring
    say: Everyone is bringing something. What can you bring?
    answers:
      - examples: ["I can bring {dish}.", "I'll make {dish}.", "How about {dish}?"]
        reply: "{dish}? Perfect, thank you."
      - examples: ["What do you need?", "What should I bring?"]
        reply: We need a cake, some drinks and some snacks. You choose!
        next: bring
      - reply: OK, thanks for telling me.
  - name: travel
    say: Shall I give you a lift?
    answers:
      - examples: ["Yes, please.", "That would be great.", "Can you pick me up?"]
        reply: I'll be at your door at half past six.
      - examples: ["No, thanks.", "I'll take the bus.", "I can walk.", "I have a car."]
        reply: OK. Come at seven.
  - say: See you on Saturday. Bye!
    end: true
  - name: why
    say: What are you doing on Saturday?
  - name: another day
    say: I see. Let's have a coffee on another day. Which day is good for you?
    answers:
      - examples: ["How about {day}?", "I'm free on {day}.", "{day} is good for me."]
        reply: "{day} is fine. See you then!"
      - examples: ["I'm busy all week.", "Sorry, I can't.", "I'm not sure yet.", "I'll call you later."]
        reply: No problem. Call me when you have time.
  - say: Take care. Bye!
    end: true
