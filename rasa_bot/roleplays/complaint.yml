title: Returning something faulty
level: B1
setting: You bought something, such as a phone or a kettle, and it is faulty. Take it back to the shop. Explain the problem, say when you bought it and what you paid, and ask for what you want.
focus: [tense, present perfect, negation]
words:
  faulty: not working correctly
  receipt: the paper that shows what you paid
  refund: money that a shop gives back to you
  replacement: a new thing that you get in place of a broken one
  guarantee: a promise to repair or replace something if it breaks
  kettle: a thing for boiling water
  gift card: a card that you can use instead of money in a shop
choices:
  item: [phone / mobile / smartphone, laptop, computer, tablet, headphones, kettle, watch, camera, television / TV, speaker, hair dryer, coffee machine, microwave, printer, radio, lamp, vacuum cleaner, jacket / coat, shoes, bag]
details:
  date: date
  price: price
steps:
  - name: item
    say: Good afternoon. What have you brought back today?
    answers:
      - examples: ["I'd like to return this {item}, please.", "I have a problem with my {item}.", "I bought this {item} on {date}.", "The {item} that I bought here stopped working."]
        reply: I'm sorry about that. Let me look at the {item}.
      - examples: ["I'd like to make a complaint.", "I want to return something.", "I have a problem."]
        reply: I'm sorry to hear that. What did you buy?
        next: item
      - reply: I see. Let me have a look.
  - name: fault
    say: What exactly is wrong?
    goal: Explain the problem
    answers:
      - examples: ["It doesn't work at all.", "It won't turn on.", "It stopped working after two days."]
        reply: I'm sorry. It certainly shouldn't stop working so soon.
      - examples: ["It was broken when I opened the box.", "The screen is cracked.", "There's a hole in it."]
        reply: Yes, I can see the damage. I'm sorry about that.
      - examples: ["It gets very hot and smells of burning.", "It gave me an electric shock."]
        reply: That sounds dangerous. Please don't use it again.
      - reply: I see. I'm sorry you've had this trouble.
  - name: date
    say: When did you buy it?
    goal: Say when you bought it
    answers:
      - examples: ["I bought it on {date}.", "It was {date}.", "I got it on {date}, and I paid {price}."]
        reply: I'll write down {date}.
      - examples: ["I bought it about two weeks ago.", "A few days ago.", "Last month."]
        reply: Then you still have the guarantee.
      - reply: OK. I can look for the exact date on our computer.
  - name: price
    say: And how much did you pay?
    goal: Say what you paid
    answers:
      - examples: ["I paid {price}.", "It cost {price}.", "It was about {price}."]
        reply: "{price}. Thank you."
      - examples: ["I don't remember the price.", "It was a present, so I don't know.", "It was quite expensive."]
        reply: Don't worry. I can check the price.
  - name: receipt
    say: Do you have the receipt?
    answers:
      - examples: ["Yes, here it is.", "Yes, I do.", "I have it on my phone."]
        reply: Thank you. That's all I need.
      - examples: ["No, I'm afraid I've lost it.", "No, I don't.", "I left it at home.", "No, but I paid by card."]
        reply: Never mind. I've found the sale on our computer.
      - reply: That's all right. I've found the sale on our computer.
  - name: solution
    say: We could repair it, but that takes three weeks. What would you like us to do?
    goal: Ask for what you want
    answers:
      - examples: ["I'd like a refund, please.", "I want my money back.", "I can't wait that long, so please refund me."]
        reply: I understand. I'll give you all your money back today.
      - examples: ["I'd like a replacement, please.", "Can I exchange it for a new one?", "I'd prefer a different model."]
        reply: Of course. I'll get you another one, and we'll test it first.
      - examples: ["Please repair it.", "I can wait three weeks.", "Can you fix it?"]
        reply: Certainly. The repair is free, and we'll call you when it's ready.
      - examples: ["I'd like a gift card, please.", "I'll take store credit."]
        reply: Certainly. Here's a gift card for the full price.
      - examples: ["Three weeks is too long.", "That's not good enough.", "What are my options?"]
        reply: I can also offer a replacement or a refund. Which would you prefer?
        next: solution
  - name: happy
    say: Are you happy with that?
    answers:
      - examples: ["Yes, that's fine. Thank you for your help.", "Yes, I am.", "That's perfect."]
        reply: I'm glad we could help.
      - examples: ["Not really. I'm still disappointed.", "No, I'm not.", "I've wasted a lot of time."]
        reply: I understand. Please take this ten-pound gift card as well.
      - reply: Thank you. I'll tell the manager what you've said.
  - name: goodbye
    say: Sorry again for the trouble. Goodbye!
    end: true
anytime:
  - examples: ["Can I speak to the manager?", "I want to see your boss.", "Is the manager here?"]
    reply: The manager is out today, but I can deal with this for you.
  - examples: ["Is it still under guarantee?", "How long is the guarantee?"]
    reply: Everything we sell has a guarantee for two years.
  - examples: ["Do I have to pay anything?", "Is the repair free?", "Will it cost extra?"]
    reply: You won't have to pay anything.
  - examples: ["How long does a refund take?", "When would I get the money?", "How long does a repair take?"]
    reply: We do refunds and replacements on the same day. Repairs take three weeks.
  - examples: ["Do you need the box?", "I threw the box away.", "Do I need the packaging?"]
    reply: We don't need the box.
  - examples: ["Has this happened before?", "Is this a common problem?", "Why did it break?"]
    reply: It doesn't happen often. It was probably a mistake at the factory.
  - examples: ["It wasn't my fault.", "I didn't drop it.", "I followed the instructions."]
    reply: Don't worry. I believe you.
