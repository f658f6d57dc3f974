title: Booking a hotel room
level: A2
setting: You are calling the Park Hotel. Book a room. Say when you arrive, for how many nights and how many people, and give your name.
focus: [prepositions, plurals, questions]
words:
  book: to ask a hotel to keep a room for you
  booking: a room that a hotel is keeping for you
  guest: a person who stays in a hotel
  single: a room with one bed, for one person
  double: a room with one big bed, for two people
  twin: a room with two small beds
  cancel: to say that you do not want something any more
  pound: the money of Britain
choices:
  room: [a single room / a single, a double room / a double / a double bed, a twin room / a twin / two beds, a family room, a suite]
details:
  arrival: date
  nights: number
  guests: number
  name: name
steps:
  - name: room
    say: Hello, this is the Park Hotel. What kind of room would you like?
    goal: Ask for a room
    answers:
      - examples: ["I'd like to book {room}, please.", "Do you have {room}?", "I need {room} for {nights} nights.", "Can I have {room} from {arrival}?"]
        reply: Yes, we can give you {room}.
      - examples: ["I'd like to book a room, please.", "What kinds of room do you have?", "Do you have any free rooms?"]
        reply: We have single, double, twin and family rooms. Which would you like?
        next: room
      - examples: ["I'd like a quiet room with a nice view.", "The cheapest room, please.", "Any room is fine.", "A big room with a balcony."]
        reply: Of course. I'll find the best one for you.
  - name: arrival
    say: What date do you arrive?
    goal: Say when you arrive
    answers:
      - examples: ["I arrive on {arrival}.", "We're coming on {arrival}.", "From {arrival}, for {nights} nights."]
        reply: So your first night is {arrival}.
      - examples: ["I'm not sure of the date yet.", "Some time in the summer.", "Maybe next month."]
        reply: That's OK. You can tell us the day later.
  - name: nights
    say: How many nights would you like to stay?
    goal: Say how long you are staying
    answers:
      - examples: ["I'd like to stay for {nights} nights.", "Just {nights}, please.", "We're staying for {nights} days."]
        reply: OK, I'll write down {nights}.
      - examples: ["I'd like to stay for a week.", "Just for the weekend.", "Until Sunday.", "For a fortnight."]
        reply: That's fine. We have a room for that time.
      - examples: ["I don't know how long yet.", "It depends on my work."]
        reply: No problem. You can tell us when you arrive.
  - name: guests
    say: And how many guests will there be?
    answers:
      - examples: ["There will be {guests} of us.", "It's for {guests} people.", "{guests} adults."]
        reply: That's for {guests}, then.
      - examples: ["It's just for me.", "I'm travelling alone.", "Only me."]
        reply: Just you. That's fine.
      - examples: ["I'm coming with my wife.", "My friend and I.", "Two adults and a child.", "My husband, our children and me."]
        reply: Lovely. We'll have beds ready for everyone.
      - reply: OK. You can change that later if you need to.
  - name: name
    say: Can I have your name, please?
    goal: Give your name
    answers:
      - examples: ["My name is {name}.", "It's {name}.", "The booking is for {name}."]
        reply: Thank you, {name}.
  - name: breakfast
    say: Would you like breakfast in the morning?
    answers:
      - examples: ["Yes, I'd like breakfast, please.", "Yes, please.", "That would be nice."]
        reply: Good. I'll add breakfast.
      - examples: ["No, I don't need breakfast, thank you.", "No, thanks.", "I'll eat somewhere else."]
        reply: No breakfast. That's fine.
      - reply: OK. You can tell us more when you arrive.
  - name: questions
    say: Your booking is ready. Do you have any questions?
    answers:
      - examples: ["Can I pay by card?", "When do I pay?", "Do you take cash?"]
        reply: You pay when you arrive, by card or in cash. Anything else?
        next: questions
      - examples: ["Can I cancel my booking?", "What if my plans change?", "Can I change the date later?"]
        reply: You can change or cancel for free until the day before. Anything else?
        next: questions
      - examples: ["Is there a swimming pool?", "Do you have a gym?"]
        reply: We have a small pool and a sports room. Anything else?
        next: questions
      - examples: ["Yes, I have a question.", "Yes."]
        reply: Of course. What would you like to know?
        next: questions
      - examples: ["No, that's all, thank you.", "No questions.", "No.", "Thanks, goodbye."]
  - name: goodbye
    say: Thank you for calling. See you soon!
    end: true
anytime:
  - examples: ["How much is the room?", "What's the price per night?", "Is it expensive?"]
    reply: A single is sixty pounds a night, a double or twin is eighty, and bigger rooms are a hundred.
  - examples: ["Is breakfast included?", "What time is breakfast?", "How much is breakfast?"]
    reply: Breakfast is free for guests, from seven to ten.
  - examples: ["Is there wifi?", "Can I use the internet?", "Is the wifi free?"]
    reply: There is free internet in every room.
  - examples: ["Do you have a car park?", "Where can I leave my car?", "Is parking free?"]
    reply: We have a free car park behind the hotel.
  - examples: ["What time can I check in?", "When do I have to check out?", "Can I arrive late at night?"]
    reply: You can arrive at any time after two, and you need to leave by eleven in the morning.
  - examples: ["Where is the hotel?", "Is it near the centre?", "How do I get there from the station?"]
    reply: We are in the town centre. You can walk here from the station in five minutes.
  - examples: ["Does the room have a bathroom?", "Is there a TV in the room?", "Is there air conditioning?"]
    reply: Every room has a bathroom, a TV and air conditioning.
  - examples: ["Can I bring my dog?", "Are pets allowed?"]
    reply: Pets are welcome here.
