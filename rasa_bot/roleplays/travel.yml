title: At the travel agent's
level: B1
setting: You want to book a holiday. Tell the travel agent what you would like, and compare the offers.
focus: [comparatives, questions, plurals]
words:
  twice: two times
  budget: the amount of money that you can spend
  included: part of the price, so that you pay nothing more for it
  sightseeing: visiting the famous places in a city
  insurance: you pay a company, and it pays you if something goes wrong
  visa: official permission to enter a country
  deposit: the first part of the price, which you pay when you book
details:
  departure: date
  nights: number
  budget: price
  people: number
anytime:
  - examples: ["My budget is {budget}.", "I can spend about {budget}.", "I don't want to pay more than {budget}."]
    reply: "{budget}. Thank you, I'll keep that in mind."
  - examples: ["Are the flights included?", "How do I get there?", "How do I get from the airport to the hotel?"]
    reply: All our holidays include direct flights, and a bus from the airport.
    goal: Ask about the price or the details
  - examples: ["Do I need a visa?", "What documents do I need?", "Do I need my passport?"]
    reply: You'll need a passport. The visa rules depend on your country, so please check before you travel.
    goal: Ask about the price or the details
  - examples: ["What will the weather be like?", "When is the best time to go?", "Will it be warm?"]
    reply: It depends on the season. Late spring and early autumn are usually pleasant.
    goal: Ask about the price or the details
  - examples: ["How can I pay?", "Do you take credit cards?", "Do I have to pay a deposit?"]
    reply: We take all cards. You pay a deposit of ten per cent when you book, and the rest later.
    goal: Ask about the price or the details
  - examples: ["Are there any special offers?", "Can I get a discount?", "Is it cheaper for children?"]
    reply: Children under twelve stay free. That's our only special offer at the moment.
    goal: Ask about the price or the details
  - examples: ["What is there to do?", "Are there any day trips?", "Can I book a guided tour?"]
    reply: All our hotels organise day trips and tours with a guide.
    goal: Ask about the price or the details
  - examples: ["Can I take a suitcase?", "How much luggage can I bring?", "Do I pay extra for bags?"]
    reply: One suitcase for each person is included.
    goal: Ask about the price or the details
steps:
  - name: kind
    say: Good afternoon. What kind of holiday are you looking for?
    goal: Describe the holiday that you want
    answers:
      - examples: ["I'd like to relax on a beach.", "Somewhere hot, by the sea.", "I want to swim and lie in the sun."]
        reply: Then I suggest the Greek islands.
      - examples: ["I'd like to visit a city.", "I enjoy museums and history.", "I want to go sightseeing and shopping."]
        reply: Then I suggest Rome.
      - examples: ["I'd like to go to the mountains.", "I enjoy hiking and nature.", "I want to go skiing."]
        reply: Then I suggest the mountains of Austria.
      - examples: ["What do you recommend?", "What kinds of holiday do you have?"]
        reply: We have beach holidays, city breaks and mountain trips. Which sounds best?
        next: kind
      - examples: ["I'd like an adventure.", "Something active, with lots of sport.", "I want to see wild animals."]
        reply: Then I suggest an adventure holiday in South Africa.
      - examples: ["Somewhere quiet in the countryside.", "I'd like to stay by a lake.", "I just need some peace."]
        reply: Then I suggest the Italian lakes.
      - examples:
          - "I'd like to go to Japan."
          - "I've always wanted to see America."
          - "I'm thinking of Spain or Portugal."
        reply: Certainly. We can arrange a holiday there.
      - examples: ["A family holiday.", "Something romantic.", "Something that isn't too expensive."]
        reply: Then I suggest Portugal. It has something for everyone.
      - examples: ["I have no idea.", "Anything is fine.", "I haven't decided yet."]
        reply: We have beach holidays, city breaks and mountain trips. Which sounds best?
        next: kind
  - name: who
    say: Who are you travelling with?
    answers:
      - examples: ["I'm travelling alone.", "Just me.", "Nobody, I'm going by myself."]
        reply: A room for one, then.
      - examples: ["With my family.", "With my wife and our children.", "I'm going with two friends.", "With my partner."]
        reply: Lovely. I'll find somewhere with enough room.
      - examples:
          - "There will be {people} of us."
          - "We are a group of {people}."
          - "I need a booking for {people} people."
        reply: A booking for {people}, then.
      - reply: I'll make a note of that.
  - name: when
    say: When would you like to go, and for how long?
    goal: Say when you want to go, and for how long
    answers:
      - examples:
          - "I'd like to go on {departure}, for {nights} nights."
          - "For {nights} nights, from {departure}."
          - "We want to leave on {departure} and stay {nights} nights."
        reply: "{departure}. Number of nights: {nights}. Thank you."
      - examples:
          - "On {departure}, for a week."
          - "For two weeks, from {departure}."
          - "I'd like to leave on {departure} and stay about ten days."
        reply: "{departure}. I've made a note of your dates."
      - examples: ["I haven't decided yet.", "My dates are flexible.", "Whenever it's cheapest."]
        reply: That's fine. We can fix the dates later.
      - reply: Thank you. I'll make a note of that.
  - name: hotel
    say: I have two hotels. The Star is cheap and simple. The Palace has a pool, but costs twice as much. Which do you prefer, and why?
    use: [comparatives]
    hint: Tell me why, and compare the two hotels. Use words like "cheaper" or "more comfortable".
    goal: Compare the two hotels
    answers:
      - examples: ["I prefer the Star, because it's cheaper.", "The cheap one is fine.", "The first one. I want to save money."]
        reply: The Star is very good value.
      - examples: ["I prefer the Palace, because it's more comfortable.", "The one with the pool.", "The second one. I want some luxury."]
        reply: You'll love the Palace.
      - examples: ["Is breakfast included?", "Does the price include meals?"]
        reply: Breakfast is included in both hotels, but other meals are not. Which would you like?
        next: hotel
        goal: Ask about the price or the details
      - examples: ["How much are they?", "What does it cost per night?"]
        reply: The Star is fifty pounds a night, and the Palace is a hundred. Which would you like?
        next: hotel
        goal: Ask about the price or the details
      - examples: ["Which is closer to the centre?", "Where are the hotels?", "Which one is less noisy?"]
        reply: The Star is closer to the centre, but the Palace is quieter. Which would you like?
        next: hotel
        goal: Ask about the price or the details
      - examples: ["Which do you recommend?", "Which one is better?", "Which has bigger rooms?"]
        reply: The Palace has bigger rooms, but the Star is better value. Which would you like?
        next: hotel
        goal: Ask about the price or the details
      - examples: ["I don't like either of them.", "Do you have any other hotels?", "Is there anything in between?"]
        reply: I'm afraid I only have those two hotels. Which would suit you better?
        next: hotel
  - name: book
    say: Shall I book it now?
    goal: Decide whether to book
    answers:
      - examples: ["Yes, please.", "Go ahead and book it.", "Let's do it."]
        reply: It's booked.
      - examples: ["No, not yet.", "I need to think about it.", "I'll talk to my family first."]
        reply: Of course. I can hold it for you until Friday. Goodbye!
        end: true
      - examples: ["Can I cancel later?", "What happens if I change my mind?"]
        reply: You can cancel for free until a week before you leave. Shall I book it?
        next: book
        goal: Ask about the price or the details
      - examples: ["No, I don't want it.", "It's too expensive for me.", "I'll try another travel agent."]
        reply: I understand. Thank you for coming in. Goodbye!
        end: true
  - name: insurance
    say: Would you like travel insurance as well?
    answers:
      - examples: ["Yes, please.", "That's a good idea.", "I think I need it."]
        reply: I've added it.
      - examples: ["No, thank you.", "I already have insurance.", "I don't need it."]
        reply: That's fine.
      - examples: ["How much is the insurance?", "What does the insurance cover?"]
        reply: The insurance is thirty pounds each, and covers doctors' bills and lost luggage. Would you like it?
        next: insurance
        goal: Ask about the price or the details
      - examples: ["I'll think about it.", "Can I add it later?", "Maybe later."]
        reply: You can add it at any time before you travel.
  - say: I'll email you the tickets. Have a wonderful holiday!
    end: true
