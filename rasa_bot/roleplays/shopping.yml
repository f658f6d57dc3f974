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
  price: the money that you pay for something
  cash: money that you can hold, not a card
  receipt: the paper that shows what you paid
  mirror: the glass where you can see your face
  cotton: a soft, light cloth
choices:
  item:
    - a shirt
    - a T-shirt
    - a jacket
    - a dress
    - a coat
    - a sweater / a jumper
    - a skirt
    - a hat
    - a pair of jeans / jeans
    - a pair of trousers / trousers / pants
    - a pair of shorts / shorts
    - a blouse
    - a suit
    - a scarf
    - a cap
  colour: [blue, red, black, white, green, yellow, brown, pink, grey / gray, orange, purple, navy, beige]
  size: [small, medium / middle, large / big, extra large, extra small]
details:
  size_number: number
  offer: price
anytime:
  - examples: ["How much is it?", "How much does this cost?", "What's the price?"]
    reply: The full price is twenty pounds each.
    goal: Ask a question in the shop
  - examples: ["Where is the fitting room?", "Where can I try it on?", "Is there a mirror?"]
    reply: The fitting room is on your left. There is a mirror in it.
    goal: Ask a question in the shop
  - examples: ["Do you take cards?", "Do you take cash?", "How can I pay?"]
    reply: We take cards and cash.
    goal: Ask a question in the shop
  - examples: ["Can I bring it back?", "Can I change it later?", "Can I get my money back?"]
    reply: You can bring things back for thirty days, with the receipt.
    goal: Ask a question in the shop
  - examples: ["What is it made of?", "Is it cotton?", "Can I wash it in a machine?"]
    reply: All our clothes are cotton. You can wash them at home.
    goal: Ask a question in the shop
  - examples: ["What time do you close?", "Are you open tomorrow?", "When is the shop open?"]
    reply: We are open every day, from nine to six.
    goal: Ask a question in the shop
  - examples: ["Do you sell shoes?", "Where are the boots?", "Do you have trainers?"]
    reply: Sorry, we don't have those. There is a shoe shop near here.
    goal: Ask a question in the shop
steps:
  - name: welcome
    say: Hello! What are you looking for?
    goal: Say what you are looking for
    answers:
      - examples: ["I'm looking for {item}.", "I want to buy {item}.", "Do you have {item}?"]
        reply: OK, {item}.
      - examples: ["I want {item} in {colour}.", "I'm looking for {item}, a {colour} one.", "Do you have {item} in {colour}?"]
        reply: Yes, we have {item} in {colour}.
        next: size
      - examples: ["I'm just looking.", "What do you have?", "What do you sell?"]
        reply: We have shirts, jackets, dresses, coats and more. What would you like?
        next: welcome
      - examples: ["I need something for a party.", "I want something warm.", "I'm looking for a present."]
        reply: I can help. We have nice shirts, jackets, dresses and coats. What would you like?
        next: welcome
  - name: colour
    say: What colour would you like?
    answers:
      - examples: ["I'd like {colour}, please.", "Do you have it in {colour}?", "I like {colour}."]
        reply: "{colour}. Very nice."
      - examples: ["What colours do you have?", "Which colours are there?"]
        reply: We have blue, red, black, white, green and many more.
        next: colour
        goal: Ask a question in the shop
      - examples: ["Any colour is OK.", "I don't mind.", "It doesn't matter."]
        reply: Then try this one.
      - examples: ["Something dark, please.", "I like bright colours.", "A light colour, please."]
        reply: OK. I think you will like this colour.
  - name: size
    say: What size are you? Small, medium or large?
    goal: Talk about your size
    answers:
      - examples: ["I'm {size}.", "My size is {size}.", "I need {size}, please."]
        reply: Here you are, size {size}. Please try it on.
      - examples: ["I'm not sure.", "I don't know my size."]
        reply: No problem. Please try this one on.
      - examples: ["I'm a size {size_number}.", "I usually wear a {size_number}.", "Do you have size {size_number}?"]
        reply: Size {size_number}? Sorry, our sizes don't have numbers. Small, medium or large?
        next: size
      - examples: ["What sizes do you have?", "Which sizes are there?"]
        reply: We have all sizes, from very small to very large.
        next: size
        goal: Ask a question in the shop
  - name: fit
    say: How is it?
    goal: Say what you think of the clothes
    answers:
      - examples: ["It's good.", "I like it.", "It fits very well.", "I'll take it."]
        reply: It looks great on you!
      - examples: ["It's too small.", "Do you have a bigger one?", "It's tight.", "It's too short."]
        reply: Here is a bigger one. Is that better?
        next: fit
      - examples: ["It's too big.", "Do you have a smaller one?", "It's very large.", "It's too long."]
        reply: Here is a smaller one. Is that better?
        next: fit
      - examples: ["Yes, it's better.", "Yes, thank you."]
        reply: Good!
      - examples: ["I don't like it.", "No, it isn't good."]
        reply: That's OK.
        next: leave
      - examples: ["Can I try it in {colour}?", "I would like it better in {colour}.", "Do you have this in {colour}?"]
        reply: Here it is in {colour}. How is that?
        next: fit
      - examples: ["Can I try a different one?", "Can you show me something else?", "I'd like another style."]
        reply: Of course. Try this one. How is it?
        next: fit
      - examples: ["I'm not sure.", "What do you think?", "Does it look good on me?"]
        reply: I think it looks great. Do you like it?
        next: fit
  - name: buy
    say: It's twenty pounds. Would you like to buy it?
    goal: Say if you want to buy
    answers:
      - examples: ["Yes, please.", "I'll take it.", "Yes, can I pay by card?", "Yes, here is the money."]
        reply: Thank you. Here is your bag.
        next: goodbye
      - examples: ["That's too expensive.", "Do you have a cheaper one?", "Can I have a discount?"]
        reply: Today my best price is fifteen pounds each. Would you like it?
        next: buy
      - examples: ["No, thank you.", "I don't want it.", "Maybe next time.", "I'll think about it."]
        reply: That's OK.
      - examples: ["Can I have it for {offer}?", "I only have {offer}.", "How about {offer}?"]
        reply: "{offer}? My best price is fifteen pounds each. Would you like it?"
        next: buy
  - name: leave
    say: Please come again. Goodbye!
    end: true
  - name: goodbye
    say: Have a nice day. Goodbye!
    end: true
