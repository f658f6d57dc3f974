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
choices:
  drink:
    - a coffee / an espresso / an americano
    - a tea
    - an orange juice / an OJ / a juice
    - a hot chocolate / a cocoa
    - a cappuccino
    - a latte
    - a bottle of water / a water
  food: [a sandwich, a muffin, a piece of cake / a cake, a croissant]
steps:
  - name: order
    say: Good morning! What can I get you?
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
      - examples: ["How much is it?", "How much is {drink}?", "What does it cost?"]
        reply: All our drinks are three pounds. What would you like?
        next: order
      - examples: ["Good morning.", "Hello.", "Hi, how are you?"]
        reply: Hello! What would you like to drink?
        next: order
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
    answers:
      - examples: ["To have here, please.", "For here.", "I'll sit inside.", "Eat in, please."]
        reply: Lovely. There's a table by the window.
      - examples: ["To take away, please.", "To go.", "I'll take it with me.", "Takeaway."]
        reply: I'll get it ready for you.
  - name: pay
    say: How would you like to pay?
    answers:
      - examples: ["By card, please.", "Can I pay by credit card?", "I'll use my phone."]
        reply: Just tap here, please.
      - examples: ["In cash.", "I'll pay with cash.", "Here is ten pounds."]
        reply: Thank you. Here's your change.
      - examples: ["How much is it?", "What's the total?", "How much do I have to pay?"]
        reply: Everything is three pounds each. Card or cash?
        next: pay
  - name: receipt
    say: Would you like a receipt?
    answers:
      - examples: ["Yes, please.", "I need a receipt.", "Can I have the receipt?"]
        reply: Here it is.
      - examples: ["No, thanks.", "I don't need it.", "No, that's OK."]
        reply: All right.
  - name: goodbye
    say: Enjoy, and have a nice day!
    end: true
