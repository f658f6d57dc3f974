title: At the travel agent's
level: B1
setting: You want to book a holiday. Tell the travel agent what you would like, and compare the offers.
focus: [comparatives, questions, plurals]
words:
  budget: the amount of money that you can spend
  included: part of the price, so that you pay nothing more for it
  sightseeing: visiting the famous places in a city
  insurance: you pay a company, and it pays you if something goes wrong
steps:
  - name: kind
    say: Good afternoon. What kind of holiday are you looking for?
    answers:
      - examples: ["I'd like to relax on a beach.", "Somewhere hot, by the sea.", "I want to swim and lie in the sun."]
        reply: Then Greece would be perfect for you.
      - examples: ["I'd like to visit a city.", "I enjoy museums and history.", "I want to go sightseeing and shopping."]
        reply: Then you would love Rome.
      - examples: ["I'd like to go to the mountains.", "I enjoy hiking and nature.", "I want to go skiing."]
        reply: Then I suggest the mountains of Austria.
      - examples: ["What do you recommend?", "What kinds of holiday do you have?"]
        reply: We have beach holidays, city breaks and mountain trips. Which sounds best?
        next: kind
  - name: who
    say: Who are you travelling with?
    answers:
      - examples: ["I'm travelling alone.", "Just me.", "Nobody, I'm going by myself."]
        reply: A room for one, then.
      - examples: ["With my family.", "With my wife and our children.", "I'm going with two friends.", "With my partner."]
        reply: Lovely. I'll find somewhere with enough room.
      - reply: I'll make a note of that.
  - name: when
    say: When would you like to go, and for how long?
  - name: hotel
    say: I have two hotels. The Star is cheap and simple. The Palace has a pool, but costs twice as much. Which do you prefer, and why?
    answers:
      - examples: ["I prefer the Star, because it's cheaper.", "The cheap one is fine.", "The first one. I want to save money."]
        reply: The Star is very good value.
      - examples: ["I prefer the Palace, because it's more comfortable.", "The one with the pool.", "The second one. I want some luxury."]
        reply: You'll love the Palace.
      - examples: ["Is breakfast included?", "Does the price include meals?"]
        reply: Breakfast is included in both. Which would you like?
        next: hotel
      - examples: ["How much are they?", "What does it cost per night?"]
        reply: The Star is fifty pounds a night, and the Palace is a hundred. Which would you like?
        next: hotel
  - name: book
    say: Shall I book it now?
    answers:
      - examples: ["Yes, please.", "Go ahead and book it.", "Let's do it."]
        reply: It's booked.
      - examples: ["No, not yet.", "I need to think about it.", "I'll talk to my family first."]
        reply: Of course. I can hold it for you until Friday. Goodbye!
        end: true
      - examples: ["Can I cancel later?", "What happens if I change my mind?"]
        reply: You can cancel for free until a week before. Shall I book it?
        next: book
  - name: insurance
    say: Would you like travel insurance as well?
    answers:
      - examples: ["Yes, please.", "That's a good idea.", "I think I need it."]
        reply: I've added it.
      - examples: ["No, thank you.", "I already have insurance.", "I don't need it."]
        reply: That's fine.
  - say: I'll email you the tickets. Have a wonderful holiday!
    end: true
