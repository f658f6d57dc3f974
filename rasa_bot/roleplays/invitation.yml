title: An invitation
level: A2
setting: Your friend Sam phones to invite you to a party. Say yes or no, and make a plan.
focus: [verb forms, prepositions, negation]
words:
  invite: to ask someone to come to something
  free: not busy
  snacks: small things to eat between meals
  lift: a free ride in my car
choices:
  dish:
    - a cake
    - some drinks / juice / wine / beer
    - some snacks / crisps / chips
    - a salad
    - a pizza
    - some fruit
    - some flowers
    - some sandwiches
    - some cookies
    - some chocolate
    - some ice cream
    - some bread
    - some cheese
    - some chicken
    - some rice
    - some pasta
    - some music
    - a game
details:
  day: date
  meeting_time: time
anytime:
  - examples: ["Who is coming?", "How many people will be there?", "Will I know anyone?"]
    reply: About fifteen people are coming. You know most of them.
    goal: Ask about the party
  - examples: ["Can I bring a friend?", "Can my sister come too?", "Are children welcome?"]
    reply: Friends and family are always welcome.
    goal: Ask about the party
  - examples: ["Is it your birthday?", "Why are you having a party?", "Should I buy a present?"]
    reply: The party is for my new flat. No presents, please!
    goal: Ask about the party
  - examples: ["What should I wear?", "Do I need smart clothes?", "Can I wear jeans?"]
    reply: People can wear anything they like.
    goal: Ask about the party
  - examples: ["What time does it finish?", "Can I leave early?", "Is it OK if I'm late?"]
    reply: The party ends at midnight, but people can come and go when they like.
    goal: Ask about the party
  - examples: ["What's your address?", "How do I get there?", "Which bus goes to your flat?"]
    reply: I live at ten Park Road. The number five bus stops outside.
    goal: Ask about the party
  - examples: ["Will there be any food?", "Will there be music?", "What are we going to do there?"]
    reply: There will be food, music and dancing.
    goal: Ask about the party
  - examples: ["How are you, Sam?", "How are things?", "How is your week going?"]
    reply: I'm very well, thanks.
steps:
  - name: invite
    say: Hi, it's Sam! I'm having a party on Saturday. Are you free?
    goal: Answer the invitation
    answers:
      - examples: ["Yes, I am.", "I'd love to come.", "That sounds great.", "I'm free on Saturday."]
        reply: Wonderful!
      - examples: ["No, I'm not.", "Sorry, I'm busy.", "I'm afraid I can't come.", "I have to work on Saturday."]
        reply: Oh, that's a pity.
        next: why
      - examples: ["What time does it start?", "When is the party?"]
        reply: It starts at seven in the evening. Can you come?
        next: invite
        goal: Ask about the party
      - examples: ["Where is the party?", "Is it at your house?"]
        reply: It's at my flat, near the park. Can you come?
        next: invite
        goal: Ask about the party
      - examples: ["Maybe. I'll try to come.", "I think so, but I'm not sure yet.", "I'll probably come."]
        reply: I hope you can! Let's make a plan, and you can change it later.
      - examples: ["Yes, but I'll be late.", "I can come, but only for an hour.", "I can come after work."]
        reply: That's fine. Come when you can.
  - name: bring
    say: Everyone is bringing something. What can you bring?
    use: [modals, future, how about]
    hint: Say it in a full sentence. Start with "I can" or "I will".
    goal: Offer to bring something, or say why you can't come
    answers:
      - examples: ["I can bring {dish}.", "I'll make {dish}.", "How about {dish}?"]
        reply: "{dish}? Perfect, thank you."
      - examples: ["What do you need?", "What should I bring?"]
        reply: We need a cake, some drinks and some snacks. You choose!
        next: bring
        goal: Ask about the party
      - examples: ["Sorry, I can't bring anything.", "I won't have time to go shopping.", "I'm afraid I can't cook."]
        reply: Don't worry. There will be enough for everyone.
      - reply: OK, thanks for telling me.
  - name: travel
    say: Shall I give you a lift?
    goal: Make a plan with Sam
    answers:
      - examples: ["Yes, please.", "That would be great.", "Can you pick me up?"]
        reply: Great. I'll call you on Saturday, and we can choose a time.
      - examples:
          - "No, thanks."
          - "I'll take the bus."
          - "I can walk."
          - "I have a car."
          - "I'll get a taxi."
          - "My friend will drive me."
        reply: OK. The party starts at seven.
      - examples: ["I'm not sure yet.", "Maybe. Can I tell you later?", "Only if it rains."]
        reply: No problem. Send me a message when you know.
  - say: See you on Saturday. Bye!
    end: true
  - name: why
    say: What are you doing on Saturday?
    goal: Offer to bring something, or say why you can't come
  - name: another day
    say: I see. Let's have a coffee on another day. Which day is good for you?
    goal: Make a plan with Sam
    answers:
      - examples:
          - "How about {day}?"
          - "I'm free on {day}."
          - "{day} is good for me."
          - "Let's meet on {day} at {meeting_time}."
          - "Is {day} at {meeting_time} OK?"
        reply: "{day}, at {meeting_time}. That's fine. See you then!"
      - examples: ["I'm busy all week.", "Sorry, I can't.", "I'm not sure yet.", "I'll call you later."]
        reply: No problem. Call me when you have time.
      - examples: ["Any day is fine.", "You choose.", "I don't mind."]
        reply: Then let's meet on Sunday at three.
  - say: Take care. Bye!
    end: true
