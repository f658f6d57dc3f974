title: "Speaking exam: the interview"
level: B1
setting: You are taking parts one and two of a speaking exam. Answer the examiner's questions about yourself, with reasons and examples. Then talk for about a minute on your own.
focus: [tense, agreement, verb forms]
words:
  examiner: the person who asks the questions in an exam
  topic: the thing that you talk about
  neighbourhood: the part of a town around your home
  recently: not long ago
  admire: to think that someone is very good, and to respect them
  ambition: something that you really want to do in the future
details:
  name: name
steps:
  - name: name
    say: Good morning, and welcome to your speaking exam. What's your name?
    answers:
      - examples: ["My name is {name}.", "I'm {name}.", "Good morning. You can call me {name}."]
        reply: Thank you, {name}. In part one, I'll ask about you.
  - name: home
    say: Where do you live, and what do you like about it?
    goal: Describe where you live
    answers:
      - reply: Thank you.
  - name: work
    say: Do you work, or are you a student? Tell me a little about it.
    answers:
      - examples: ["I work as a nurse in a big hospital.", "I have a job in an office.", "I'm an engineer."]
        reply: Thank you for telling me about your work.
      - examples: ["I'm a student, and I'm studying business.", "I'm still at school.", "I go to university."]
        reply: Thank you for telling me about your studies.
      - examples: ["I work and study at the same time.", "I do both."]
        reply: That must keep you busy.
      - reply: I see. Thank you.
  - name: past
    say: Tell me about something that you enjoyed doing recently. What did you do?
    use: past tense
    hint: Tell me what happened, in the past tense. For example, "I visited" or "I went".
    goal: Talk about the past
    answers:
      - reply: Thank you. Now let's talk about the future.
  - name: future
    say: What are you going to do in the next few years?
    use: future
    hint: Talk about the future. Start with "I'm going to" or "I will".
    goal: Talk about your future
    answers:
      - reply: Thank you. That's the end of part one.
  - name: talk
    say: In part two, you talk for about a minute. Your topic is a person you admire. Say who the person is, what they are like, and why you admire them. Start when you're ready.
    long: true
    goal: Talk for a minute on a topic
    answers:
      - reply: Thank you. I have one more question.
  - name: opinion
    say: Do you think we learn more from our family or from our friends? Why?
    goal: Give an opinion
    answers:
      - examples: ["I think we learn more from our family, because we grow up with them.", "From our parents.", "Family is more important."]
        reply: Yes, our families teach us a lot.
      - examples: ["I think we learn more from our friends, because they understand us.", "From friends.", "Friends teach us more."]
        reply: Yes, friends can teach us a lot.
      - examples: ["I think we learn different things from each of them.", "From both.", "It depends on your age."]
        reply: Yes, there's more than one way to see it.
      - reply: I see. Thank you.
  - name: goodbye
    say: That's the end of the exam. Goodbye!
    end: true
anytime:
  - examples: ["How long should I speak for?", "How much time do I have?", "Is that enough?"]
    reply: Two or three sentences are enough for a question. For the topic in part two, talk for about a minute.
  - examples: ["How am I doing?", "Have I passed?", "When will I get my results?"]
    reply: This is practice, so there's no mark. We'll look at your English at the end.
  - examples: ["I'm a bit nervous.", "Sorry, I'm really nervous today."]
    reply: That's normal. Take your time.
  - examples: ["Can I make notes?", "Can I have time to prepare?", "Can I use a dictionary?"]
    reply: You can take a moment and make notes, but please don't use a dictionary.
  - examples: ["Can I have a different question?", "Can I change the topic?"]
    reply: I can't change the questions, but just say what you can.
  - examples: ["Does it have to be true?", "Can I invent something?", "Can I talk about a famous person?"]
    reply: You can talk about anyone or anything, real or not. Only your English matters.
  - examples: ["How many parts are there?", "How long is the exam?"]
    reply: There are two parts, and they take about five minutes in all.
  - examples: ["What if I make a mistake?", "Can I correct myself?"]
    reply: Everyone makes mistakes. Just correct yourself and continue.
