title: Meeting someone new
level: A1
setting: It is your first day in an English class. Talk to Alex, who is sitting next to you.
focus: [agreement, negation, questions]
words:
  hobby: something that you like to do in your free time
  job: the work that you do for money
  pet: an animal that lives in your home
choices:
  pet: [a dog / a puppy, a cat / a kitten, a bird, a fish, a rabbit, a hamster, a parrot, a horse, a turtle, a snake]
details:
  name: name
anytime:
  - examples: ["How are you?", "How are you today?", "How is it going?"]
    reply: I'm fine, thank you.
    goal: Ask Alex a question
  - examples: ["Where are you from?", "And where do you come from?", "Which country are you from?"]
    reply: I'm from Canada, but I live here now.
    goal: Ask Alex a question
  - examples: ["Are you a student too?", "And what do you study?", "Do you have a job?"]
    reply: I'm a student. I study art.
    goal: Ask Alex a question
  - examples: ["Do you have any pets?", "Do you have a dog?", "Do you like animals?"]
    reply: I love animals, but I don't have a pet.
    goal: Ask Alex a question
  - examples: ["What's your name again?", "How do you spell your name?", "Sorry, who are you?"]
    reply: My name is Alex. A, L, E, X.
    goal: Ask Alex a question
  - examples: ["Who is our teacher?", "Is the teacher nice?", "Do you like this class?"]
    reply: Our teacher is Anna. She is very nice, and I like her class.
    goal: Ask Alex a question
  - examples: ["When does the class start?", "What time does the lesson finish?", "How long is the class?"]
    reply: The class starts at ten and ends at twelve.
    goal: Ask Alex a question
  - examples: ["Can I sit here?", "Is this seat free?", "Can I use your pen?"]
    reply: Yes, of course.
    goal: Ask Alex a question
steps:
  - name: name
    say: Hi! I'm Alex. What's your name?
    goal: Say your name
    answers:
      - examples: ["My name is {name}.", "I'm {name}.", "Hi, Alex. You can call me {name}."]
        reply: Hi, {name}!
      - reply: OK.
  - name: from
    say: Nice to meet you! Where are you from?
    goal: Say where you are from
  - name: student
    say: I'd like to go there one day. Are you a student?
    answers:
      - examples: ["Yes, I am.", "I'm a student.", "I study at university.", "I go to school.", "I study and I work."]
        reply: Me too!
      - examples:
          - "No, I'm not."
          - "I'm not a student."
          - "I have a job."
          - "I work in an office."
          - "I'm retired."
          - "I'm looking for work."
        next: job
  - name: study
    say: What do you study?
    goal: Talk about your studies or your work
    next: hobby
  - name: job
    say: Oh, OK. What do you do?
    goal: Talk about your studies or your work
  - name: hobby
    say: I see. What do you like to do in your free time?
    goal: Say what you do in your free time
    answers:
      - examples: ["I play football.", "I like swimming and running.", "I love sport."]
        reply: I like sport too.
      - examples: ["I listen to music.", "I play the guitar.", "I like singing and dancing."]
        reply: I love music.
      - examples: ["I read books.", "I watch films and TV.", "I play computer games."]
        reply: I like that too.
      - examples: ["I like cooking.", "I make cakes.", "I cook for my family."]
        reply: I like cooking too.
      - examples: ["I meet my friends.", "I spend time with my family.", "I play with my children."]
        reply: That's a nice thing to do.
      - examples: ["I like travelling.", "I go for walks.", "I work in my garden."]
        reply: It's good to go out.
      - examples: ["I draw and paint.", "I take photos.", "I love art."]
        reply: I love art too!
      - examples: ["I don't have any free time.", "I'm always busy.", "Nothing special."]
        reply: Oh, I see.
      - reply: Thanks for telling me.
  - name: pets
    say: Do you have any pets?
    answers:
      - examples: ["Yes, I have {pet}.", "I've got {pet}.", "We have {pet} at home."]
        reply: Oh, I would love to have {pet}!
      - examples: ["Yes, I do.", "Yes, I have a pet.", "Yes, I have a lot of animals."]
        reply: Lucky you!
      - examples: ["No, I don't.", "I don't have any pets.", "I don't like animals."]
        reply: I don't have any, either.
      - examples: ["No, but I want {pet}.", "I'd like to have {pet} one day."]
        reply: I want {pet} too!
      - examples: ["Not now, but I had one before.", "I had a dog when I was a child."]
        reply: I see. Thanks for telling me.
      - reply: I see.
  - name: ask
    say: Now ask me a question!
    goal: Ask Alex a question
    answers:
      - examples: ["Where are you from?", "Where do you live?"]
        reply: I'm from Canada, but I live here now.
      - examples: ["How old are you?", "What's your age?"]
        reply: I'm twenty-four.
      - examples: ["What do you like to do?", "What are your hobbies?", "Do you like sport?"]
        reply: I like tennis and cooking.
      - examples: ["Do you have brothers or sisters?", "Do you have a big family?"]
        reply: I have one sister.
      - examples: ["What do you study?", "What's your job?"]
        reply: I'm a student. I study art.
      - examples: ["Do you have any pets?", "Do you like animals?"]
        reply: I love animals, but I don't have a pet.
      - examples: ["What's your favourite food?", "What do you like to eat?"]
        reply: I love pizza.
      - examples: ["What languages do you speak?", "Why are you learning English?"]
        reply: I speak French. I need English for my studies.
      - examples: ["Are you married?", "Do you have children?"]
        reply: No. I live with my sister.
      - examples: ["What music do you like?", "What's your favourite film?"]
        reply: I like old songs and funny movies.
      - examples: ["Do you want to have a coffee after class?", "Can we have lunch together?"]
        reply: Yes, good idea!
      - examples: ["Do you like it here?", "Do you like this city?", "Do you like this class?"]
        reply: Yes, I do. The people are very nice.
      - reply: Let's talk about that after class.
  - say: Oh, here is the teacher. See you later!
    end: true
