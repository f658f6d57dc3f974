title: "Speaking exam: the discussion"
level: B2
setting: You are taking the second half of a speaking exam. Compare life in a city with life in the countryside for about a minute. Then give your opinions, and support them with reasons.
focus: [comparatives, conditionals, word choice]
words:
  ban: to say officially that something is not allowed
  drawback: a disadvantage
  commute: to travel between your home and your work every day
  facilities: places and services for people to use, such as hospitals and sports centres
  cost of living: the money that people need for housing, food and other basic things
  rural: in or of the countryside
  urban: in or of a town or city
  whereas: a word for showing how two things differ, like "but"
steps:
  - name: compare
    say: Welcome. First, I'd like you to talk for about a minute. Compare living in a big city with living in the countryside, and give the advantages and drawbacks of each. Start when you're ready.
    long: true
    goal: Compare two ways of life for a minute
    answers:
      - reply: Thank you. Now let's discuss the topic further.
  - name: children
    say: Which is the better place for children to grow up, and why?
    use: comparatives
    hint: Compare the two places, with words like "safer than" or "more exciting than".
    goal: Support a choice with comparatives
    answers:
      - examples: ["I think the countryside is better, because it's safer and healthier than the city.", "A village, because the air is cleaner.", "Children have more freedom in rural areas."]
        reply: Many parents who leave the city would agree with you.
      - examples: ["I think the city is better, because the schools are better than in the countryside.", "Cities are more exciting for children.", "In a city, because there are more opportunities."]
        reply: It's true that cities have a lot to offer young people.
      - examples: ["Neither is better, because it depends on the child.", "A small town is better than either of them.", "Villages are better for young children, whereas teenagers are happier in cities."]
        reply: So it isn't a simple choice.
      - reply: I see. Thank you.
  - name: imagine
    say: If you could live anywhere in the world, where would you live, and why?
    use: conditionals
    hint: Imagine it. Start with "If I could live anywhere, I would".
    goal: Imagine a situation with "if"
    answers:
      - reply: Thank you. Let's turn to a more general question.
  - name: cars
    say: Some people say that cars should be banned from city centres. How far do you agree?
    goal: Agree or disagree
    answers:
      - examples: ["I completely agree, because cars cause pollution and noise.", "Yes, they should be banned.", "It's a good idea, since people can use public transport."]
        reply: Others would say that many people depend on their cars.
      - examples: ["I disagree, because many people need their cars for work.", "No, they shouldn't be banned.", "I don't think that's realistic."]
        reply: Others would say that clean air matters more than convenience.
      - examples: ["I agree up to a point, but public transport would have to improve first.", "It depends on the city.", "I can see both sides."]
        reply: It's certainly a difficult balance.
      - reply: It's a question that divides people.
  - name: respond
    say: What would you say to someone who disagreed with you about that?
    answers:
      - reply: Thank you. Let's think about the future now.
  - name: remote
    say: How would cities change if most people worked from home?
    use: conditionals
    hint: Give the condition and its result. Start with "If most people worked from home, cities would".
    goal: Discuss possible results
    answers:
      - examples: ["If most people worked from home, there would be less traffic.", "If nobody drove to work, the air would be cleaner."]
        reply: Yes, commuting has a huge effect on a city.
      - examples: ["If people didn't need offices, many would move to the countryside.", "If that happened, shops would close and the centres would be empty."]
        reply: That would be a major change for city centres.
      - reply: It will be interesting to see what happens.
  - name: conclude
    say: Finally, what matters most in making a place good to live in?
    answers:
      - reply: Thank you for sharing your views.
  - name: goodbye
    say: That's the end of the exam. Goodbye!
    end: true
anytime:
  - examples: ["How long should I speak for?", "How much time do I have?", "Should I say more?"]
    reply: Aim for a minute on the first task, and three or four sentences on each question after it.
  - examples: ["How am I doing?", "What score would I get?", "Have I passed?"]
    reply: This is practice, so there's no score. We'll review your English at the end.
  - examples: ["What's your opinion?", "Do you agree with me?", "Which do you prefer yourself?"]
    reply: As the examiner, I have to keep my own views to myself.
  - examples: ["Can I talk about my own country?", "Can I give a personal example?"]
    reply: Examples from your own country or your own life are very welcome.
  - examples: ["Is there a right answer?", "Do I have to choose one side?", "Does it have to be my real opinion?"]
    reply: There's no right answer. What matters is how well you explain your view.
  - examples: ["Can I make notes?", "Can I have some time to prepare?"]
    reply: You can take a moment and make a few notes.
  - examples: ["Could I have a different question?", "I don't know much about this topic."]
    reply: I can't change the questions, but you don't need any special knowledge.
  - examples: ["I'm rather nervous.", "Sorry, my mind has gone blank."]
    reply: That's perfectly normal. Take your time.
