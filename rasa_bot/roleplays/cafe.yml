title: At the café
level: A2
setting: You are in a café. Order a drink, and perhaps something to eat. Then pay.
focus: [articles, plurals]
words:
  receipt: the paper that shows what you paid
  take away: to carry your food or drink out of the café
  cash: money in coins and notes
  muffin: a small, round, sweet cake
  croissant: a light French bread in the shape of a new moon
  pound: the money of Britain
  menu: the list of food and drinks
  wifi: a way to use the internet with your phone or computer
  password: a secret word that lets you use something
  vegetarian: with no meat or fish
  oat milk: a drink like milk, made from a plant
  decaf: coffee that does not keep you awake
  nut: a small, hard, dry fruit
choices:
  drink:
    - a coffee / an espresso / an americano
    - a tea
    - an orange juice / an OJ / a juice
    - a hot chocolate / a cocoa
    - a cappuccino
    - a latte
    - a bottle of water / a water
    - a green tea
    - an iced coffee
    - a mocha
    - an apple juice
    - a lemonade
    - a cola / a coke
  food:
    - a sandwich
    - a muffin
    - a piece of cake / a cake
    - a croissant
    - a cookie / a biscuit
    - a donut
    - a salad
anytime:
  - examples: ["Do you have wifi?", "What's the wifi password?", "Can I use the internet here?"]
    reply: The wifi is free, and you don't need a password.
    goal: Ask a question about the café or the menu
  - examples: ["Can I have some sugar?", "Where are the milk and sugar?", "Could I have a spoon?"]
    reply: Milk, sugar and spoons are by the door. Help yourself.
    goal: Ask a question about the café or the menu
  - examples: ["Do you have oat milk?", "Is there any soya milk?", "Do you have decaf?"]
    reply: We have oat milk and decaf, for the same price.
    goal: Ask a question about the café or the menu
  - examples: ["Do you have anything vegetarian?", "Is there any meat in it?", "What's in the sandwiches?"]
    reply: The sandwiches are cheese and tomato. All our food is vegetarian.
    goal: Ask a question about the café or the menu
  - examples: ["Are there any nuts in it?", "Does the cake have nuts?", "Is the food nut-free?"]
    reply: There are no nuts in any of our food.
    goal: Ask a question about the café or the menu
  - examples: ["What sizes do you have?", "How big are the cups?", "Is there a larger size?"]
    reply: Our drinks come in just one size.
    goal: Ask a question about the café or the menu
  - examples: ["What time do you close?", "When are you open?", "Are you open on Sundays?"]
    reply: We're open every day, from seven until six.
    goal: Ask a question about the café or the menu
  - examples: ["How long will it take?", "Do I have to wait long?", "When will it be ready?"]
    reply: An order only takes a few minutes.
    goal: Ask a question about the café or the menu
steps:
  - name: order
    say: Good morning! What can I get you?
    goal: Order a drink or some food
    answers:
      - examples: ["I'd like {drink}, please.", "Can I have {drink}?", "I want {drink}."]
        reply: Certainly, {drink}.
      - examples: ["I'd like {drink} and {food}, please.", "Can I have {food} and {drink}?", "I want {drink} with {food}."]
        reply: Certainly, {drink} and {food}.
        next: where
      - examples: ["I'd like {food}, please.", "Can I have {food}?", "I want {food}."]
        reply: Certainly, {food}.
        next: thirsty
      - examples: ["What do you have?", "Can I see the menu?", "What drinks are there?", "What do you recommend?"]
        reply: We have coffee, tea, orange juice and hot chocolate. What would you like?
        next: order
        goal: Ask a question about the café or the menu
      - examples: ["How much is it?", "How much is {drink}?", "What does it cost?"]
        reply: All our drinks are three pounds. What would you like?
        next: order
        goal: Ask a question about the café or the menu
  - name: food
    say: Would you like anything to eat?
    answers:
      - examples: ["Yes, {food}, please.", "I'd like {food}.", "Can I have {food}?"]
        reply: Good choice, {food}.
        next: where
      - examples: ["No, thanks.", "I'm not hungry.", "Just the drink, please.", "That's all."]
        reply: No problem.
        next: where
      - examples: ["Yes, please.", "What food do you have?", "Yes, I'm hungry."]
        reply: We have sandwiches, muffins, croissants and cake. Which would you like?
        next: food
  - name: thirsty
    say: And anything to drink?
    answers:
      - examples: ["Yes, {drink}, please.", "I'd like {drink}.", "Can I have {drink}?"]
        reply: Certainly, {drink}.
      - examples: ["No, thanks.", "I'm not thirsty.", "That's all."]
        reply: No problem.
      - examples: ["Yes, please.", "What drinks do you have?"]
        reply: We have coffee, tea, orange juice and hot chocolate. Which would you like?
        next: thirsty
  - name: where
    say: Is that to have here, or to take away?
    goal: Say where you want to have it
    answers:
      - examples: ["To have here, please.", "For here.", "I'll sit inside.", "Eat in, please.", "I'll stay here.", "I'll sit by the window."]
        reply: Lovely. There's a table by the window.
      - examples: ["To take away, please.", "To go.", "I'll take it with me.", "Takeaway.", "Take away, I'm in a hurry."]
        reply: I'll get it ready for you.
  - name: pay
    say: How would you like to pay?
    goal: Say how you want to pay
    answers:
      - examples: ["By card, please.", "Can I pay by credit card?", "I'll use my phone.", "With my Visa debit card."]
        reply: Just tap here, please.
      - examples: ["In cash.", "I'll pay with cash.", "Here is ten pounds.", "I only have coins."]
        reply: Thank you. Here's your change.
      - examples: ["How much is it?", "What's the total?", "How much do I have to pay?"]
        reply: Everything is three pounds each. Card or cash?
        next: pay
        goal: Ask a question about the café or the menu
      - examples: ["Keep the change.", "Here you are, and the rest is for you.", "This is a tip for you."]
        reply: That's very kind. Thank you!
  - name: receipt
    say: Would you like a receipt?
    answers:
      - examples: ["Yes, please.", "I need a receipt.", "Can I have the receipt?"]
        reply: Here it is.
      - examples: ["No, thanks.", "I don't need it.", "No, that's OK."]
        reply: All right.
      - examples: ["Can you email it to me?", "Please send it to my phone.", "By email, please."]
        reply: Sorry, I can only print it. Here it is.
  - name: goodbye
    say: Enjoy, and have a nice day!
    end: true
