title: Calling your landlord
level: B1
setting: Something in your flat is broken. Phone your landlord, explain the problem, and arrange a repair.
focus: [tense, agreement, negation]
words:
  landlord: the person who owns your flat, and who you pay rent to
  plumber: a person who repairs pipes, taps and toilets
  leak: when water comes out through a hole in a pipe or a roof
  boiler: the machine that heats the water in a home
  urgent: very important, so that it must be done now
  deposit: money that you give your landlord at the start, and get back when you leave
choices:
  thing:
    - the heating / the heater / the radiator
    - the shower
    - the boiler
    - the window
    - the fridge / the refrigerator
    - the washing machine
    - the toilet
    - the door / the lock
    - the oven / the cooker / the stove
    - the light
    - the dishwasher
    - the freezer
    - the microwave
    - the sink
    - the air conditioning
    - the internet / the wifi
    - the television / the TV
    - the lift / the elevator
    - the bed
    - the smoke alarm
details:
  visit_day: date
  visit_time: time
  discount: price
anytime:
  - examples: ["Can I fix it myself?", "Shall I call a plumber myself?", "Can I find my own repair person?"]
    reply: Please leave any repairs to me. I use a company that I trust.
    goal: Ask your landlord a question
  - examples: ["What should I do until then?", "Is it dangerous?", "Can I still use it?"]
    reply: Don't use anything that is broken. If you ever feel in danger, leave the flat and call me.
    goal: Ask your landlord a question
  - examples: ["How long will the repair take?", "Will it be finished in one day?"]
    reply: Most repairs take an hour or two.
    goal: Ask your landlord a question
  - examples: ["Who will come?", "What is the company called?", "Will you come yourself?"]
    reply: A company called City Repairs does all the work for me.
    goal: Ask your landlord a question
  - examples: ["What time will they come?", "Will they come in the morning or the afternoon?"]
    reply: Repair visits are between nine and twelve, unless we agree on another time.
    goal: Ask your landlord a question
  - examples: ["Shall I send you a photo?", "Do you want to see a video?", "Should I put it in an email?"]
    reply: Yes, please send it to me after this call.
    goal: Ask your landlord a question
  - examples: ["Will I lose my deposit?", "Will you take it out of my deposit?"]
    reply: Don't worry, your deposit is safe.
    goal: Ask your landlord a question
  - examples: ["How can I contact you?", "Can I call you at the weekend?", "Who do I call in an emergency?"]
    reply: You can call me on this number at any time.
    goal: Ask your landlord a question
steps:
  - name: problem
    say: Hello, this is Mr Taylor. What seems to be the problem?
    goal: Explain the problem
    answers:
      - examples: ["{thing} isn't working.", "{thing} is broken.", "There's a problem with {thing}."]
        reply: I'm sorry to hear about {thing}.
      - examples: ["There's a leak.", "Water is coming through the ceiling.", "The tap is leaking."]
        reply: Oh dear. Please turn the water off if you can.
      - examples: ["There's no hot water.", "The flat is very cold.", "We don't have any electricity."]
        reply: That sounds unpleasant.
      - examples: ["The neighbours are too noisy.", "I can't sleep because of the loud music upstairs."]
        reply: I'm sorry about that.
        next: noise
      - examples: ["There's a mouse in the kitchen.", "The flat is full of insects.", "I saw a rat."]
        reply: Oh dear. Someone needs to deal with that.
      - examples:
          - "The walls are damp."
          - "There are black marks on the ceiling."
          - "There's a bad smell in the bathroom."
        reply: That doesn't sound healthy.
      - examples: ["I can smell gas.", "I think there's a gas leak."]
        reply: Please go outside and call the gas emergency number right now. I'm on my way.
        end: true
      - reply: I see. Thank you for letting me know.
  - name: since
    say: When did it start, and what happened?
    goal: Give more details
  - name: visit
    say: I see. I can send someone next Thursday. Is that all right?
    answers:
      - examples: ["Yes, that's fine.", "Thursday is good.", "OK, I'll be at home."]
        reply: Thursday it is.
        next: key
        goal: Agree on what happens next
      - examples:
          - "No, that's too late."
          - "Can someone come sooner?"
          - "It's urgent."
          - "I can't wait so long."
          - "Could you send someone tomorrow?"
          - "Sorry, I can't do Thursday."
        reply: I see. They are very busy, so it's hard to change the day.
      - examples:
          - "Could they come on {visit_day} at {visit_time} instead?"
          - "How about {visit_day} at {visit_time}?"
          - "I'm at home at {visit_time} on {visit_day}."
        reply: "{visit_day}, at {visit_time}. All right, I'll arrange that."
        next: key
        goal: Agree on what happens next
  - name: persuade
    say: Tell me why it can't wait.
    goal: Agree on what happens next
    answers:
      - reply: All right, I understand. I'll send someone tomorrow morning.
  - name: key
    say: If you are out, may they use my key to get in?
    answers:
      - examples:
          - "Yes, that's fine."
          - "Of course they can."
          - "No problem."
          - "Yes, but please lock the door afterwards."
        reply: Thank you.
      - examples: ["No, I'd rather be there.", "Please ask them to call me first.", "I don't want that."]
        reply: Understood. They'll phone you first.
      - examples: ["There's no need. I'll be at home.", "I work from home.", "Someone will be here all day."]
        reply: Good. Then they'll just knock.
      - examples: ["I'll leave my key with a neighbour.", "My friend next door can let them in."]
        reply: That works too. I'll tell them.
  - name: cost
    say: Is there anything else?
    answers:
      - examples: ["Who will pay for the repair?", "Do I have to pay?", "How much will it cost?"]
        reply: I pay for any repairs, of course. Anything else?
        next: cost
        goal: Ask your landlord a question
      - examples: ["Can you reduce the rent?", "I'd like to pay less rent this month."]
        reply: I can take twenty pounds off this month. Anything else?
        next: cost
        goal: Ask your landlord a question
      - examples: ["No, that's all.", "Nothing else, thank you.", "Thanks for your help."]
        next: goodbye
      - examples:
          - "Could you take {discount} off the rent?"
          - "I'd like {discount} off."
          - "How about {discount} less this month?"
        reply: "{discount}? I can offer twenty pounds off this month, and that's my limit. Anything else?"
        next: cost
        goal: Ask your landlord a question
      - examples:
          - "Yes, {thing} is broken too."
          - "There's also a problem with {thing}."
          - "Could they look at {thing} as well?"
        reply: I'll ask them to look at {thing} too. Anything else?
        next: cost
      - examples: ["Yes, there is.", "Yes, one more thing.", "I have a question."]
        reply: Of course. What is it?
        next: cost
  - name: noise
    say: Have you spoken to them about it?
    goal: Give more details
    answers:
      - examples:
          - "Yes, I have."
          - "I talked to them, but nothing changed."
          - "I asked them twice."
          - "I left them a note."
        reply: Then I'll write to them today.
        goal: Agree on what happens next
      - examples: ["No, I haven't.", "Not yet.", "I don't know them."]
        reply: Try talking to them first. If that fails, I'll write to them.
        goal: Agree on what happens next
      - examples: ["I'm afraid to talk to them.", "They never open the door.", "Could you speak to them for me?"]
        reply: I understand. Leave it with me, and I'll contact them.
        goal: Agree on what happens next
  - name: goodbye
    say: Thanks for calling. Goodbye!
    end: true
