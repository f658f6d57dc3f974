title: Train tickets
level: A2
setting: You are at the station. Buy a ticket to London, Oxford, Manchester or Edinburgh.
focus: [prepositions, questions]
words:
  single: a ticket to go to a place, but not to come back
  return: a ticket to go to a place and come back
  platform: the place in a station where you get on the train
  pound: the money of Britain
  aisle: the space where you walk, between the seats
choices:
  city: [London, Oxford, Manchester, Edinburgh, Cambridge, Liverpool]
  day: [tomorrow, on Monday, on Tuesday, on Wednesday, on Thursday, on Friday, on Saturday, on Sunday, next week, tonight / today / this evening]
steps:
  - name: where
    say: Hello. Where would you like to go?
    answers:
      - examples: ["I'd like a ticket to {city}, please.", "I want to go to {city}.", "I'm travelling to {city}."]
        reply: To {city}, certainly.
      - examples: ["Where do the trains go?", "Which cities can I go to?"]
        reply: We have trains to London, Oxford, Manchester and Edinburgh.
        next: where
  - name: kind
    say: Single or return?
    answers:
      - examples: ["A single, please.", "One way.", "I only need a single ticket."]
        reply: A single to {city}.
        next: seat
      - examples: ["A return, please.", "Round trip.", "I want to come back too."]
        reply: A return to {city}.
      - examples: ["How much is it?", "What's the difference in price?", "Which is cheaper?"]
        reply: A single is thirty pounds, and a return is forty. Which would you like?
        next: kind
  - name: back
    say: When are you coming back?
    answers:
      - examples: ["I'm coming back {day}.", "I'll return {day}.", "I need to be home {day}."]
        reply: Coming back {day}. That's fine.
      - reply: I'll give you an open return. You can use it on any day.
  - name: seat
    say: Would you like a window seat or an aisle seat?
    answers:
      - examples: ["A window seat, please.", "By the window.", "I like to look outside."]
        reply: A window seat it is.
      - examples: ["An aisle seat, please.", "By the aisle.", "I prefer the aisle."]
        reply: An aisle seat it is.
      - examples: ["I don't mind.", "Any seat is fine.", "Either is OK."]
        reply: I'll choose one for you.
  - name: questions
    say: Here is your ticket. Do you have any questions?
    answers:
      - examples: ["What time does the train leave?", "When is the next train?"]
        reply: It leaves at half past ten. Anything else?
        next: questions
      - examples: ["Which platform is it?", "Where does the train leave from?", "Where is the platform?"]
        reply: Platform four, over the bridge. Anything else?
        next: questions
      - examples: ["How long does it take?", "How long is the journey?", "When does it arrive?"]
        reply: It takes about two hours. Anything else?
        next: questions
      - examples: ["Do I have to change trains?", "Is it a direct train?"]
        reply: It's a direct train. Anything else?
        next: questions
      - examples: ["Yes.", "Yes, I have a question."]
        reply: Of course. What would you like to know?
        next: questions
      - examples: ["No, thank you.", "That's all.", "No more questions.", "Thanks, goodbye."]
  - say: Enjoy your trip to {city}!
    end: true
