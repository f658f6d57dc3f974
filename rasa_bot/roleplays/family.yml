title: My family and my day
level: A1
setting: You are talking to Kim, a new friend. Tell Kim about your family and your day. Say ages and times.
focus: [agreement, plurals, prepositions]
words:
  parents: your mother and father
  only child: a person with no brothers or sisters
  alone: with no other people
  get up: to leave your bed in the morning
  usually: on most days
  age: how old a person is
  married: with a husband or a wife
details:
  age: number
  morning_time: time
  bedtime: time
steps:
  - name: home
    say: Hi! Tell me about your family. Who do you live with?
    goal: Talk about your family
    answers:
      - examples: ["I live with my parents.", "With my wife and our children.", "There are four people in my family.", "My mother, my father and my sister."]
        reply: Thanks for telling me. I live with my mother and father.
      - examples: ["I live alone.", "With nobody.", "I live by myself."]
        reply: I see. Your home is quiet, then.
      - examples: ["I live with my friends.", "I share a flat with other students.", "With a friend."]
        reply: It's nice to live with people you know.
      - reply: I see. I live with my mother and father.
  - name: brothers
    say: Do you have any brothers or sisters?
    answers:
      - examples: ["Yes, I have a brother and a sister.", "I've got two sisters.", "Yes, I do.", "I have one brother, but no sisters."]
        reply: I have a sister. She's twenty.
      - examples: ["No, I'm an only child.", "No, I don't.", "I don't have any brothers or sisters."]
        reply: I see. My best friend is an only child too.
      - reply: I see. I have one sister.
  - name: age
    say: Tell me about one person in your family. How old is he or she?
    goal: Say how old someone is
    answers:
      - examples: ["My sister is {age} years old.", "He's {age}.", "My mother is {age}, and she's a teacher.", "I'm {age} years old."]
        reply: Oh, {age}! That's a good age.
      - examples: ["I don't know how old she is.", "I can't remember.", "I don't want to say."]
        reply: That's OK.
      - reply: Thank you for telling me.
  - name: morning
    say: Now tell me about your day. What time do you get up?
    goal: Say when you get up
    answers:
      - examples: ["I get up at {morning_time}.", "At about {morning_time}.", "I usually wake up at {morning_time}."]
        reply: At {morning_time}. I get up at seven.
      - reply: I see. I usually get up at seven.
  - name: day
    say: What do you do after breakfast?
    goal: Say what you do every day
    answers:
      - examples: ["I go to work.", "I take the bus to the office.", "I work from home."]
        reply: I work too, in a shop.
      - examples: ["I go to school.", "I study at university.", "I have an English class."]
        reply: It's good to learn new things.
      - examples: ["I don't eat breakfast.", "I never have breakfast."]
        reply: Oh, I'm always hungry in the morning!
      - reply: I see. After breakfast, I go to work.
  - name: evening
    say: And what do you do in the evening?
  - name: bed
    say: What time do you go to bed?
    goal: Say when you go to bed
    answers:
      - examples: ["I go to bed at {bedtime}.", "At about {bedtime}.", "I usually go to sleep at {bedtime}."]
        reply: At {bedtime}. I go to bed at eleven.
      - reply: I see. I usually go to bed at eleven.
  - name: goodbye
    say: It was nice to talk to you. See you soon!
    end: true
anytime:
  - examples: ["Do you have a big family?", "Do you have brothers or sisters?", "Who do you live with?"]
    reply: I live with my parents and my sister, Anna. She's twenty.
  - examples: ["How old are you?", "What's your age?"]
    reply: I'm twenty-five.
  - examples: ["What's your name?", "Where are you from?", "Where do you live?"]
    reply: I'm Kim. I'm from England, and I live in London.
  - examples: ["Are you married?", "Do you have children?"]
    reply: I'm not married, and I don't have children.
  - examples: ["What's your job?", "Where do you work?", "What do you do in the evening?"]
    reply: I work in a shop. In the evening, I cook and watch TV.
  - examples: ["What time do you get up?", "When do you go to bed?"]
    reply: I get up at seven, and I go to bed at eleven.
  - examples: ["Do you have a pet?", "Do you have a dog or a cat?"]
    reply: I have a black cat.
