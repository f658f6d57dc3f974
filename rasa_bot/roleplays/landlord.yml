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
choices:
  thing: [the heating / the heater / the radiator, the shower, the boiler, the window, the fridge / the refrigerator, the washing machine, the toilet, the door / the lock, the oven / the cooker / the stove, the light]
steps:
  - name: problem
    say: Hello, this is Mr Taylor. What seems to be the problem?
    answers:
      - examples: ["{thing} isn't working.", "{thing} is broken.", "There's a problem with {thing}."]
        reply: I'm sorry to hear about {thing}.
      - examples: ["There's a leak.", "Water is coming through the ceiling.", "The tap is dripping."]
        reply: Oh dear. Please turn the water off.
      - examples: ["There's no hot water.", "The flat is very cold.", "We don't have any electricity."]
        reply: That sounds unpleasant.
      - examples: ["The neighbours are too noisy.", "I can't sleep because of the loud music upstairs."]
        reply: I'm sorry about that.
        next: noise
  - name: since
    say: When did it start, and what happened?
  - name: visit
    say: I see. I can send someone next Thursday. Is that all right?
    answers:
      - examples: ["Yes, that's fine.", "Thursday is good.", "OK, I'll be at home."]
        reply: Thursday it is.
        next: key
      - examples: ["No, that's too late.", "Can someone come sooner?", "It's urgent.", "I can't wait so long.", "Could you send someone tomorrow?"]
        reply: Well, they are very busy.
  - name: persuade
    say: Tell me why it can't wait.
    answers:
      - reply: All right, I understand. Someone will come tomorrow morning.
  - name: key
    say: If you are out, may they use my key to get in?
    answers:
      - examples: ["Yes, that's fine.", "Of course they can.", "No problem."]
        reply: Thank you.
      - examples: ["No, I'd rather be there.", "Please ask them to call me first.", "I don't want that."]
        reply: Understood. They'll phone you first.
  - name: cost
    say: Is there anything else?
    answers:
      - examples: ["Who will pay for the repair?", "Do I have to pay?", "How much will it cost?"]
        reply: I'll pay for it, of course. Anything else?
        next: cost
      - examples: ["Can you reduce the rent?", "I'd like to pay less rent this month."]
        reply: I can take twenty pounds off this month. Anything else?
        next: cost
      - examples: ["No, that's all.", "Nothing else, thank you.", "Thanks for your help."]
        next: goodbye
  - name: noise
    say: Have you spoken to them about it?
    answers:
      - examples: ["Yes, I have.", "I talked to them, but nothing changed.", "I asked them twice."]
        reply: Then I'll write to them today.
      - examples: ["No, I haven't.", "Not yet.", "I don't know them."]
        reply: Try talking to them first. If that fails, I'll write to them.
  - name: goodbye
    say: Thanks for calling. Goodbye!
    end: true
