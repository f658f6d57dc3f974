title: At the grocer's
level: A1
setting: You are in a small food shop. Buy some fruit or vegetables and some eggs. Ask the price, and pay.
focus: [plurals, articles, questions]
words:
  grocer: a person who sells food in a small shop
  kilo: a thousand grams
  pound: the money of Britain
  cash: money in paper or metal, not a card
  change: the money that you get back when you pay
  fresh: new and good to eat
  receipt: the paper that shows what you paid
choices:
  food: [apples, bananas, oranges, pears, lemons, grapes, strawberries, tomatoes, potatoes, onions, carrots, mushrooms, beans, cabbage, lettuce]
  extra: [bread / a loaf, milk, cheese, butter, rice, pasta, sugar, flour, water, juice, tea, coffee, chocolate, chicken, oil]
details:
  amount: number
  eggs: number
  money: price
steps:
  - name: food
    say: Good morning! What fruit or vegetables would you like?
    goal: Ask for some food
    answers:
      - examples: ["I'd like some {food}, please.", "Do you have any {food}?", "Can I have {amount} kilos of {food}?", "I want {amount} {food}."]
        reply: Yes, we have very good {food} today.
      - examples: ["I need some {extra}, please.", "Can I have some {extra}?"]
        reply: Here you are, {extra}. And what fruit or vegetables would you like?
        next: food
      - examples: ["I don't need any fruit or vegetables.", "None today, thank you."]
        reply: That's fine.
        next: eggs
      - examples: ["I'd like some fruit, please.", "I need some vegetables.", "I want to buy some food."]
        reply: We have apples, bananas, tomatoes and lots more. Which would you like?
        next: food
      - reply: Let me look. Yes, I think I can help you.
  - name: amount
    say: How many would you like?
    goal: Say how many you want
    answers:
      - examples: ["I'd like {amount}, please.", "{amount} kilos, please.", "Give me {amount} big ones."]
        reply: Here you are.
      - examples: ["I'd like half a kilo, please.", "A kilo, please.", "Just a few.", "A small bag."]
        reply: OK. Here you are.
      - reply: OK. I think this is good for you.
  - name: eggs
    say: Our eggs are very fresh. How many do you want?
    answers:
      - examples: ["I'd like {eggs} eggs, please.", "{eggs}, please.", "Can I have {eggs}?"]
        reply: OK, {eggs} for you.
      - examples: ["I'd like a box, please.", "Yes, please.", "Just a few."]
        reply: Here is a box of six.
      - examples: ["I don't need any eggs, thank you.", "No, thanks.", "I don't like eggs."]
        reply: OK, no eggs.
  - name: more
    say: Anything else? We have bread, milk and cheese too.
    answers:
      - examples: ["Yes, I'd like some {extra}, please.", "Do you have any {extra}?", "A bottle of {extra}, please."]
        reply: Here you are, {extra}. Anything else?
        next: more
      - examples: ["I also need some {food}.", "And a kilo of {food}, please."]
        reply: Here you are. Anything else?
        next: more
      - examples: ["Yes, please.", "Yes, one more thing."]
        reply: What would you like?
        next: more
      - examples: ["No, that's all, thank you.", "Nothing else.", "No, thanks."]
        reply: OK.
      - examples: ["That's all. How much is it?", "How much is everything?", "How much do I pay?"]
        reply: Let me see. It's eight pounds fifty.
        goal: Ask the price
        next: pay
  - name: price
    say: Here is your food. Do you have a question before you pay?
    answers:
      - examples: ["How much is it, please?", "How much is everything?", "How much do I pay?"]
        reply: It's eight pounds fifty.
        goal: Ask the price
      - examples: ["Yes, I have a question.", "Yes."]
        reply: Of course. What is it?
        next: price
      - reply: OK. That's eight pounds fifty, please.
  - name: pay
    say: Cash or card?
    answers:
      - examples: ["I'll pay in cash.", "Cash, please.", "I don't have a card."]
        reply: Cash is fine.
      - examples: ["Here is {money}.", "I have {money} in cash."]
        reply: Let me see, {money}. Thank you.
        goal: Pay for your food
        next: goodbye
      - examples: ["I'll pay by card, please.", "Can I pay by card?", "With my phone."]
        reply: Of course. That's done, thank you.
        goal: Pay for your food
        next: goodbye
      - examples: ["Here you are.", "Here is the money."]
        reply: Thank you.
        goal: Pay for your food
        next: goodbye
  - name: cash
    say: How much money are you giving me?
    goal: Pay for your food
    answers:
      - examples: ["Here is {money}.", "I'm giving you {money}.", "I only have {money}."]
        reply: Let me see, {money}. Thank you.
      - reply: Thank you.
  - name: goodbye
    say: Here is your receipt. Have a nice day!
    end: true
anytime:
  - examples: ["How much are the apples?", "How much is a kilo?", "What's the price of the tomatoes?"]
    reply: All our fruit and vegetables are two pounds a kilo.
  - examples: ["How much are the eggs?", "How much is the bread?", "What's the price of the milk?"]
    reply: Six eggs are one pound fifty. Bread and milk are one pound each, and cheese is three pounds.
  - examples: ["What do you have?", "What do you sell?", "What is good today?"]
    reply: We have apples, bananas, oranges, tomatoes, potatoes and lots more.
  - examples: ["Are they fresh?", "Where are they from?", "Are they good?"]
    reply: All our food is good and fresh. A lot of it is from a farm near here.
  - examples: ["Can I have a bag, please?", "Do you have a bag?", "How much is a bag?"]
    reply: Here is a bag. It's free.
  - examples: ["That's expensive.", "Can you make it cheaper?"]
    reply: Sorry, I can't change the price, but the food is very good.
  - examples: ["Can I try one?", "Can I taste it?"]
    reply: Of course. Here you are.
  - examples: ["What time do you close?", "Are you open on Sunday?"]
    reply: We're open every day, from eight to six.
