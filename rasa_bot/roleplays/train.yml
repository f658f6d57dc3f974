title: Train tickets
level: A2
setting: You are at the station. Buy a ticket to London, Oxford, Manchester or Edinburgh.
focus: [prepositions, questions]
words:
  charge: to put electricity into your phone
  single: a ticket to go to a place, but not to come back
  return: a ticket to go to a place and come back
  platform: the place in a station where you get on the train
  pound: the money of Britain
  aisle: the space where you walk, between the seats
  luggage: the bags that you take on a trip
  wifi: a way to use the internet with your phone or computer
  discount: money taken off the price
  railcard: a card that makes train tickets cheaper
  cash: money in coins and notes
choices:
  city: [London, Oxford, Manchester, Edinburgh, Cambridge, Liverpool, York]
details:
  day: date
  tickets: number
anytime:
  - examples: ["Can I pay by card?", "Do you take cash?", "How can I pay?"]
    reply: We take cards and cash.
  - examples: ["Is there a student discount?", "Can I use my railcard?", "Do children pay less?"]
    reply: Sorry, there are no discounts on these trains.
    goal: Ask a question about your journey
  - examples: ["Can I buy food on the train?", "Is there a café on the train?", "Where can I get a coffee?"]
    reply: There's a café in the station, and one on every train.
    goal: Ask a question about your journey
  - examples: ["Is there wifi on the train?", "Can I charge my phone?", "Can I use the internet?"]
    reply: Every train has free wifi, and a place to charge your phone.
    goal: Ask a question about your journey
  - examples: ["Where can I put my luggage?", "Can I take my bike?", "Can I bring a big suitcase?"]
    reply: There's space for luggage and bikes near the train doors. It's free.
    goal: Ask a question about your journey
  - examples: ["Can I change my ticket later?", "What if I miss the train?", "Can I get my money back?"]
    reply: You can change a ticket, or get your money back, at this desk.
    goal: Ask a question about your journey
  - examples: ["Is the train on time?", "Are there any delays?", "Is the train late?"]
    reply: All our trains are on time today.
    goal: Ask a question about your journey
  - examples: ["Where are the toilets?", "Is there a waiting room?", "Where can I wait?"]
    reply: The toilets and the waiting room are next to platform one.
steps:
  - name: where
    say: Hello. Where would you like to go?
    goal: Say where you want to go
    answers:
      - examples: ["I'd like a ticket to {city}, please.", "I want to go to {city}.", "I'm travelling to {city}."]
        reply: To {city}, certainly.
      - examples: ["Where do the trains go?", "Which cities can I go to?"]
        reply: We have trains to London, Oxford, Manchester and Edinburgh.
        next: where
      - examples:
          - "I'd like {tickets} tickets to {city}, please."
          - "We need {tickets} tickets to {city}."
          - "To {city}, for {tickets} people."
        reply: To {city}, for {tickets}. Certainly.
  - name: kind
    say: Single or return?
    goal: Choose a single or a return
    answers:
      - examples: ["A single, please.", "One way.", "I only need a single ticket."]
        reply: A single to {city}.
        next: seat
      - examples: ["A return, please.", "Round trip.", "I want to come back too."]
        reply: A return to {city}.
      - examples: ["How much is it?", "What's the difference in price?", "Which is cheaper?"]
        reply: A single is thirty pounds, and a return is forty. Which would you like?
        next: kind
        goal: Ask a question about your journey
  - name: back
    say: When are you coming back?
    answers:
      - examples: ["I'm coming back {day}.", "I'll return on {day}.", "I need to be home by {day}.", "On {day}."]
        reply: Coming back {day}. That's fine.
      - reply: I'll give you an open return. You can use it on any day.
  - name: seat
    say: Would you like a window seat or an aisle seat?
    goal: Choose a seat
    answers:
      - examples: ["A window seat, please.", "By the window.", "I like to look outside."]
        reply: A window seat it is.
      - examples: ["An aisle seat, please.", "By the aisle.", "I prefer the aisle."]
        reply: An aisle seat it is.
      - examples: ["I don't mind.", "Any seat is fine.", "Either is OK."]
        reply: I'll choose one for you.
      - examples: ["A seat with a table, please.", "Somewhere quiet, please.", "We'd like to sit together."]
        reply: Of course. I've booked that for you.
      - examples: ["Can I travel first class?", "Is there a first class seat?"]
        reply: Sorry, there is no first class on these trains. Window or aisle?
        next: seat
  - name: questions
    say: Here is your ticket. Do you have any questions?
    answers:
      - examples: ["What time does the train leave?", "When is the next train?"]
        reply: It leaves at half past ten. Anything else?
        next: questions
        goal: Ask a question about your journey
      - examples: ["Which platform is it?", "Where does the train leave from?", "Where is the platform?"]
        reply: Platform four, over the bridge. Anything else?
        next: questions
        goal: Ask a question about your journey
      - examples: ["How long does it take?", "How long is the journey?", "When does it arrive?"]
        reply: It takes about two hours. Anything else?
        next: questions
        goal: Ask a question about your journey
      - examples: ["Do I have to change trains?", "Is it a direct train?"]
        reply: It's a direct train. Anything else?
        next: questions
        goal: Ask a question about your journey
      - examples: ["Yes.", "Yes, I have a question."]
        reply: Of course. What would you like to know?
        next: questions
      - examples: ["No, thank you.", "That's all.", "No more questions.", "Thanks, goodbye."]
      - examples: ["How often do the trains run?", "Is there a later train?", "When is the last train back?"]
        reply: There's a train every hour, both ways, until half past eleven at night. Anything else?
        next: questions
        goal: Ask a question about your journey
  - say: Enjoy your trip to {city}!
    end: true
