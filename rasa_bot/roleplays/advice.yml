title: Giving a friend advice
level: B1
setting: Your friend Alex is tired and has problems at work and at home. Find out what is wrong, and give advice.
focus: [modals, conditionals, verb forms]
words:
  advice: ideas about what someone should do
  stressed: so worried that you cannot relax
  overtime: extra hours at work
  roommate: a person who shares a room or a flat with you
  argue: to speak angrily with someone because you disagree
  give up: to stop doing something
  suggest: to offer an idea for someone to think about
steps:
  - name: ask
    say: Hi. Sorry I'm late. I'm having a terrible week.
    goal: Find out what is wrong
    answers:
      - examples: ["Oh no, what's the matter?", "What happened?", "Do you want to talk about it?", "Are you OK?"]
        reply: Thanks for asking. I'm really stressed.
      - examples: ["I'm sorry to hear that.", "Don't worry, it's no problem.", "You look tired."]
        reply: That's kind of you. I'm really stressed.
      - reply: Well, let me tell you about it.
  - name: sleep
    say: I can't sleep. I drink coffee all day, and I look at my phone in bed. What should I do?
    use: [should, shouldn't, ought to, could, had better, why don't you, try]
    hint: Give me some advice. Start with "You should" or "You shouldn't".
    goal: Give advice with "should"
    answers:
      - examples: ["You should drink less coffee.", "You shouldn't have coffee in the evening.", "You ought to give up coffee."]
        reply: You're right. I have about six cups a day.
      - examples: ["You shouldn't use your phone in bed.", "You should turn off your phone at night.", "You should leave your phone in another room."]
        reply: That's true. I'll put it in the kitchen tonight.
      - examples: ["You should see a doctor.", "You ought to get some professional help."]
        reply: Maybe you're right. I'll call the doctor tomorrow.
      - reply: OK, I'll think about that.
  - name: work
    say: And my boss asks me to work overtime every evening. What would you do if you were me?
    use: [would, wouldn't, I'd, if I were you]
    hint: Imagine that you are me. Start with "If I were you, I would".
    goal: Say what you would do
    answers:
      - examples: ["If I were you, I would talk to your boss.", "I would say no.", "I'd explain that I'm too tired."]
        reply: That won't be easy, but I know I have to say something.
      - examples: ["If I were you, I would look for another job.", "I would quit.", "I'd leave the company."]
        reply: I've thought about that. It's a big decision.
      - examples: ["I would ask for more money.", "If I were you, I'd ask for a pay rise."]
        reply: Good point. They don't pay me for the extra hours.
      - reply: I hadn't thought of it that way.
  - name: worry
    say: But I'm afraid of making things worse. Do you really think that's a good idea? Why?
    goal: Give a reason
    answers:
      - examples: ["Yes, because your health is more important than your job.", "Yes, because nothing will change if you do nothing.", "Of course. You have nothing to lose."]
        reply: When you say it like that, it makes sense.
      - examples: ["Maybe not, because it could be risky.", "I'm not sure.", "No, perhaps you should wait."]
        reply: Then I won't hurry. I'll think about it first.
      - reply: Thanks for being honest with me.
  - name: roommate
    say: One more thing. My roommate never cleans, and we argue all the time. What do you suggest?
    use: [could, why don't you, how about, what about, suggest, should, try, would, can]
    hint: Suggest something. Start with "Why don't you" or "You could".
    goal: Make a suggestion
    answers:
      - examples: ["Why don't you talk to your roommate calmly?", "You could tell him how you feel."]
        reply: Yes, we need to talk without getting angry.
      - examples: ["You could make a cleaning plan together.", "How about taking turns?", "Why don't you share the housework?"]
        reply: That sounds fair. I'll put a list on the fridge.
      - examples: ["Why don't you move out?", "You could find a new roommate.", "You should live alone."]
        reply: Maybe I will, if nothing changes.
      - reply: Thanks. I'll remember that.
  - name: yourself
    say: What about you? What do you do when you feel stressed?
  - name: goodbye
    say: Thanks for listening. I feel much better now. See you soon!
    end: true
anytime:
  - examples: ["How long has this been going on?", "When did it start?", "How long have you felt like this?"]
    reply: It all started about two months ago.
  - examples: ["How many hours do you sleep?", "What time do you go to bed?"]
    reply: I go to bed after midnight, and I only sleep for about five hours.
  - examples: ["What's your job?", "Do you like your job?", "How many hours do you work?"]
    reply: I design websites. I like the job, but I work eleven hours a day.
  - examples: ["Have you talked to anyone about it?", "Have you seen a doctor?", "Does your boss know how you feel?"]
    reply: You're the first person I've told.
  - examples: ["Do you do any exercise?", "Do you have any hobbies?", "What do you do to relax?"]
    reply: I used to go swimming, but I don't have time now.
  - examples: ["Who do you live with?", "What's your roommate like?"]
    reply: I share a flat with Tom. He's fun, but very untidy.
  - examples: ["Can I do anything to help?", "How can I help you?"]
    reply: It helps a lot just to hear your ideas.
