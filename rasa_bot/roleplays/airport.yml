title: Lost luggage
level: B1
setting: You have just landed, but your luggage has not arrived. Report it at the airport desk. Describe your bag and what is in it, and give your contact details.
focus: [word order, present perfect, articles]
words:
  luggage: the bags that you take on a journey
  suitcase: a large case with a handle, for clothes
  label: a small card on a bag, with your name on it
  strap: a long, thin piece of material for carrying or closing a bag
  belt: the moving band where you collect your bags at an airport
  deliver: to bring something to the place where a person is
  airline: a company that carries people by plane
  receipt: the paper that shows what you paid
details:
  name: name
  number: digits
steps:
  - name: problem
    say: Hello, this is the luggage desk. How can I help?
    goal: Report the problem
    answers:
      - examples: ["My suitcase hasn't arrived.", "I can't find my luggage.", "I've lost my bag.", "I waited for an hour, but my bags weren't on the belt."]
        reply: I'm very sorry about that. Let's fill in a report.
      - examples: ["I think someone has taken my suitcase.", "My bag has been stolen."]
        reply: Someone may have taken it by mistake. Let's fill in a report.
      - examples: ["I have a problem.", "Can you help me, please?"]
        reply: Of course. What's happened?
        next: problem
      - reply: I see. Let me take some details.
  - name: flight
    say: Which flight were you on, or where did you fly from?
    answers:
      - examples: ["I was on the flight from Madrid.", "I've just come from Istanbul.", "It was flight 245."]
        reply: Thank you. I've found your flight.
      - examples: ["I don't remember the flight number.", "I'm not sure.", "Here is my boarding pass."]
        reply: That's fine. I can find your flight on the computer.
      - reply: Thank you. I'll contact the airline.
  - name: describe
    say: What does your bag look like? Tell me its size, its colour and anything special.
    goal: Describe your bag
    answers:
      - examples: ["It's a large black suitcase with four wheels.", "It's a small blue backpack.", "It's made of brown leather, and it has a red label."]
        reply: Thank you. That will help us to find it.
      - reply: OK. I've put that in the report.
  - name: contents
    say: And what's inside it?
    goal: Say what is inside
    answers:
      - examples: ["There are some clothes, shoes and books.", "Mostly clothes.", "Some presents for my family."]
        reply: Thank you. I've made a list.
      - examples: ["My laptop and my camera are in it.", "There's some money and a gold ring.", "Some important documents."]
        reply: I'll add a note that there's something valuable inside.
      - examples: ["My medicine is in it.", "I need the pills that are inside."]
        reply: That's important. If you need medicine today, the airport doctor can help you.
      - reply: OK. I've written that down.
  - name: name
    say: Can I have your full name, please?
    answers:
      - examples: ["My name is {name}.", "It's {name}.", "I'm {name}."]
        reply: Thank you, {name}.
  - name: phone
    say: What number can we call you on?
    goal: Give your contact details
    answers:
      - examples: ["My phone number is {number}.", "You can call me on {number}.", "It's {number}."]
        reply: That's {number}. Thank you.
      - examples: ["Could you email me instead?", "My phone doesn't work in this country.", "I don't remember my number."]
        reply: No problem. We'll use the email address on your booking.
      - examples: ["Please call my hotel.", "You can leave a message at reception."]
        reply: Certainly. We'll leave a message there.
  - name: address
    say: Where should we deliver your bag when we find it?
    goal: Say where the bag should go
    answers:
      - examples: ["Please deliver it to the Park Hotel.", "My address is 12 King Street.", "I'm staying at my friend's house."]
        reply: Fine. We'll bring it there, and it won't cost you anything.
      - examples: ["I'll come and collect it myself.", "I'd rather pick it up here.", "Keep it at the airport."]
        reply: Fine. We'll keep it at this desk for you.
      - examples: ["I don't know where I'm staying yet.", "I don't have the address."]
        reply: That's all right. You can tell us when we contact you.
      - reply: OK. I've added that to the report.
  - name: goodbye
    say: Here's your copy of the report. We'll contact you as soon as we have news. Goodbye!
    end: true
anytime:
  - examples: ["When will I get my bag?", "How long will it take?", "I need it by tomorrow."]
    reply: Most bags arrive within twenty-four hours, and we'll be as quick as we can.
  - examples: ["Where is my bag now?", "Do you know what happened to it?", "How could this happen?"]
    reply: I can't be sure yet, but it was probably put on a later flight.
  - examples: ["What if you don't find it?", "Will I get compensation?", "What happens if it's lost forever?"]
    reply: If we haven't found it after three weeks, the airline will pay you for it.
  - examples: ["What can I do without my clothes?", "Can I buy new clothes?", "Will you pay for the things that I need?"]
    reply: Buy what you need and keep the receipts. The airline will pay up to fifty pounds a day.
  - examples: ["Do I have to pay for delivery?", "Is this service free?"]
    reply: The service is completely free.
  - examples: ["How can I contact you?", "Can I track my bag online?", "Do I get a reference number?"]
    reply: Our phone number, our website and your report number will all be on your copy of the report.
  - examples: ["Do you need my passport?", "Do you want to see my luggage tag?"]
    reply: A quick look is enough, thank you.
  - examples: ["This is unacceptable.", "I'm really upset about this.", "I want to speak to the manager."]
    reply: I understand, and I'm sorry. I'll tell my manager, and we'll do everything we can.
