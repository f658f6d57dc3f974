title: Asking the way
level: A1
setting: You are new in town. Ask a person in the street the way to a place, like the station or the museum. Listen, and say the way back.
focus: [questions, prepositions, articles]
words:
  straight: not left and not right
  turn: to go left or right
  far: not near
  corner: the place where two streets meet
  bridge: a road over a river
  map: a picture of the streets of a town
  way: the streets that you take to go to a place
  pound: the money of Britain
choices:
  place: [the station / the train station / the railway station, the bus station, the museum, the park, the supermarket, the hospital, the post office, the library, the cinema, the hotel / my hotel, the market, the town centre / the city centre, the beach, the pharmacy / the chemist, the police station, the university, the castle, the church, the shopping centre, the theatre, the zoo, the swimming pool]
steps:
  - name: place
    say: Hello! Can I help you?
    goal: Ask the way
    answers:
      - examples: ["Excuse me, where is {place}?", "How do I get to {place}?", "I'm looking for {place}.", "I want to go to {place}."]
        reply: Yes, I know the way to {place}.
      - examples: ["Yes, please. I'm lost.", "Can you help me?", "Yes.", "I don't know where I am."]
        reply: Of course. Where do you want to go?
        next: place
      - reply: OK. I think I can help you.
  - name: how
    say: Do you want to walk, or take the bus?
    goal: Say how you want to go
    answers:
      - examples: ["I want to walk.", "On foot.", "I like walking."]
        reply: Good. You can walk there in ten minutes.
      - examples: ["I want to take the bus.", "By bus, please.", "The bus.", "I don't want to walk."]
        reply: OK. Take bus number five. First, you need to find the bus stop.
      - examples: ["I'm going by car.", "I have a bike.", "I want to drive."]
        reply: Then it's only three or four minutes.
      - reply: Well, it isn't far from here.
  - name: first
    say: Go straight on, and turn left at the big clock. Now you tell me. Where do you turn?
    goal: Say the way back
    answers:
      - examples: ["I turn left at the big clock.", "At the big clock.", "Go straight on and turn left.", "Left."]
        reply: Yes, left at the big clock.
      - examples: ["I turn right at the big clock.", "Right.", "Go straight on and turn right."]
        reply: Not right. Turn left at the big clock.
      - reply: Remember, straight on, and left at the big clock.
  - name: second
    say: Then go over the bridge. It's on the corner, on your right. So, is it on the left or the right?
    answers:
      - examples: ["It's on the right.", "On my right, after the bridge.", "Right."]
        reply: Yes, on the right.
      - examples: ["It's on the left.", "On my left.", "Left."]
        reply: No, it's on the right, after the bridge.
      - reply: Look to your right after the bridge, and you can see it.
  - name: visit
    say: Is this your first time in our town?
    answers:
      - examples: ["Yes, it's my first time here.", "Yes, it is.", "I'm new here.", "I'm a tourist."]
        reply: Welcome! It's a nice town.
      - examples: ["No, I was here last year.", "No, it isn't.", "It's my second time.", "I live here."]
        reply: Oh, so you know the town a little.
      - reply: Well, have a good time here.
  - name: thanks
    say: Do you need any more help?
    goal: Say thank you
    answers:
      - examples: ["No, thank you very much.", "That's all, thanks.", "Thank you for your help.", "No, I'm fine."]
        reply: You're welcome.
      - examples: ["Yes, I have one more question.", "Yes, please."]
        reply: Of course. What is your question?
        next: thanks
      - examples: ["Can you tell me the way again?", "Where do I turn?", "Is it left or right?"]
        reply: Go straight on, turn left at the big clock, and go over the bridge. It's on your right. Any more questions?
        next: thanks
      - examples: ["And where is {place}?", "I also need to find {place}."]
        reply: That's near the bridge too. Any more questions?
        next: thanks
  - name: goodbye
    say: Have a nice day. Goodbye!
    end: true
anytime:
  - examples: ["Is it far from here?", "How long does it take?", "Is it near?", "Which is faster?"]
    reply: It isn't far. It's a ten minute walk, or five minutes by bus.
  - examples: ["Which bus do I take?", "How much is the bus?", "When is the next bus?"]
    reply: Bus number five comes every ten minutes. A ticket is two pounds.
  - examples: ["Can you show me on the map?", "Do you have a map?"]
    reply: I don't have a map, sorry, but the way is easy.
  - examples: ["What street is this?", "Where are we now?"]
    reply: We are in King Street.
  - examples: ["Is it open now?", "What time does it close?"]
    reply: I think it's open all day.
  - examples: ["Is there a café near here?", "Where can I get a drink?", "Is there a toilet near here?"]
    reply: There's a café in this street. It has a toilet too.
  - examples: ["Can you come with me?", "Can you take me there?"]
    reply: Sorry, I can't. I'm going to work.
  - examples: ["Do you live here?", "Do you know this town?"]
    reply: I live here, and I know the town well.
