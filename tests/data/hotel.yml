title: A hotel
details:
  nights: number
  arrival: date
  hour: time
  guest: name
  letters: spelling
  phone: digits
  budget: price
  wish: text
choices:
  room: [a single room, a double room]
anytime:
  - examples: ["Is there wifi?", "Can I use the internet?"]
    reply: Yes, it's free.
    goal: Ask about the wifi
steps:
  - name: arrival
    say: When do you arrive?
    answers:
      - examples: ["I arrive on {arrival}.", "On {arrival}."]
        reply: You arrive on {arrival}.
  - name: nights
    say: For how many nights?
    answers:
      - examples: ["For {nights} nights.", "Just {nights}."]
        reply: So that's {nights} nights.
  - name: room
    say: Which room would you like?
    answers:
      - examples: ["I'd like {room}.", "{room}, please."]
        reply: Certainly, {room}.
      - examples: ["How much is it?", "What does a room cost?"]
        reply: Every room is ninety pounds. Which would you like?
        next: room
  - name: hour
    say: What time will you get here?
    answers:
      - examples: ["At {hour}.", "We'll be there at {hour}."]
        reply: At {hour}.
  - name: guest
    say: What is your name?
    answers:
      - examples: ["My name is {guest}."]
        reply: Thank you, {guest}.
  - name: letters
    say: How do you spell that?
    answers:
      - examples: ["It's {letters}."]
        reply: "{letters}."
  - name: phone
    say: And your phone number?
    answers:
      - examples: ["My number is {phone}."]
        reply: "{phone}."
  - name: budget
    say: How much can you pay for breakfast?
    answers:
      - examples: ["I can pay {budget}."]
        reply: "{budget}, fine."
  - name: wish
    say: What would you like in your room?
    answers:
      - examples: ["I would like {wish}."]
        reply: I'll write down {wish}.
  - say: See you on {arrival}!
    end: true
