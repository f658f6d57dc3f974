title: Meeting someone new
level: A1
setting: It is your first day in an English class. Talk to Alex, who is sitting next to you.
focus: [agreement, negation, questions]
words:
  hobby: something that you like to do in your free time
  job: the work that you do for money
  pet: an animal that lives in your home
choices:
  pet: [a dog / a puppy, a cat / a kitten, a bird, a fish, a rabbit]
steps:
  - name: name
    say: Hi! I'm Alex. What's your name?
  - name: from
    say: Nice to meet you! Where are you from?
  - name: student
    say: I'd like to go there one day. Are you a student?
    answers:
      - examples: ["Yes, I am.", "I'm a student.", "I study at university."]
        reply: Me too!
      - examples: ["No, I'm not.", "I'm not a student.", "I have a job.", "I work in an office."]
        next: job
  - name: study
    say: What do you study?
    next: hobby
  - name: job
    say: Oh, OK. What do you do?
  - name: hobby
    say: I see. What do you like to do in your free time?
    answers:
      - examples: ["I play football.", "I like swimming and running.", "I love sport."]
        reply: I like sport too.
      - examples: ["I listen to music.", "I play the guitar.", "I like singing and dancing."]
        reply: I love music.
      - examples: ["I read books.", "I watch films and TV.", "I play computer games."]
        reply: I do that every evening.
      - reply: Thanks for telling me.
  - name: pets
    say: Do you have any pets?
    answers:
      - examples: ["Yes, I have {pet}.", "I've got {pet}.", "We have {pet} at home."]
        reply: Oh, I would love to have {pet}!
      - examples: ["Yes, I do.", "Yes, I have a pet."]
        reply: Lucky you!
      - examples: ["No, I don't.", "I don't have any pets.", "I don't like animals."]
        reply: I don't have any, either.
  - name: ask
    say: Now ask me a question!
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
        reply: I study art.
      - reply: Let's talk about that after class.
  - say: Oh, here is the teacher. See you later!
    end: true
