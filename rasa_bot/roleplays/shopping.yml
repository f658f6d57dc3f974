title: Buying clothes
level: A1
setting: You are in a clothes shop. Buy something to wear.
focus: [articles, plurals, word order]
words:
  size: how big or small your clothes are
  try on: to put on clothes in a shop, to see if they are good for you
  fitting room: the small room in a shop where you try on clothes
  medium: between small and large
  pound: the money of Britain
  bag: the thing that you carry shopping in
choices:
  item: [a shirt, a T-shirt, a jacket, a dress, a coat, a sweater / a jumper, a skirt, a hat]
  colour: [blue, red, black, white, green, yellow, brown, pink, grey / gray]
  size: [small, medium / middle, large / big, extra large]
steps:
  - name: welcome
    say: Hello! What are you looking for?
    answers:
      - examples: ["I'm looking for {item}.", "I want to buy {item}.", "Do you have {item}?"]
        reply: OK, {item}.
      - examples: ["I want {item} in {colour}.", "I'm looking for {item}, a {colour} one.", "Do you have {item} in {colour}?"]
        reply: Yes, we have {item} in {colour}.
        next: size
      - examples: ["I'm just looking.", "What do you have?", "What do you sell?"]
        reply: We have shirts, jackets, dresses and coats. What would you like?
        next: welcome
  - name: colour
    say: What colour would you like?
    answers:
      - examples: ["I'd like {colour}, please.", "Do you have it in {colour}?", "I like {colour}."]
        reply: "{colour} is nice."
      - examples: ["What colours do you have?", "Which colours are there?"]
        reply: We have blue, red, black, white and green.
        next: colour
      - examples: ["Any colour is OK.", "I don't mind.", "It doesn't matter."]
        reply: Then try this one.
  - name: size
    say: What size are you? Small, medium or large?
    answers:
      - examples: ["I'm {size}.", "My size is {size}.", "I need {size}, please."]
        reply: Here you are, size {size}. Please try it on.
      - examples: ["I'm not sure.", "I don't know my size."]
        reply: No problem. Please try this one on.
  - name: fit
    say: How is it?
    answers:
      - examples: ["It's good.", "I like it.", "It fits very well.", "I'll take it."]
        reply: It looks great on you!
      - examples: ["It's too small.", "Do you have a bigger one?", "It's tight."]
        reply: Here is a bigger one. Is that better?
        next: fit
      - examples: ["It's too big.", "Do you have a smaller one?", "It's very large."]
        reply: Here is a smaller one. Is that better?
        next: fit
      - examples: ["Yes, it's better.", "Yes, thank you."]
        reply: Good!
      - examples: ["I don't like it.", "No, it isn't good."]
        reply: That's OK.
        next: leave
  - name: buy
    say: It's twenty pounds. Would you like to buy it?
    answers:
      - examples: ["Yes, please.", "I'll take it.", "Yes, can I pay by card?"]
        reply: Thank you. Here is your bag.
        next: goodbye
      - examples: ["That's too expensive.", "Do you have a cheaper one?", "Can I have a discount?"]
        reply: Today you can have it for fifteen pounds. Would you like it?
        next: buy
      - examples: ["No, thank you.", "I don't want it.", "Maybe next time."]
        reply: That's OK.
  - name: leave
    say: Please come again. Goodbye!
    end: true
  - name: goodbye
    say: Have a nice day. Goodbye!
    end: true
