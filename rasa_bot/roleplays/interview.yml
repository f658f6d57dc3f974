title: A job interview
level: B2
setting: You have applied for a job at a large hotel. Answer in full sentences, and give examples.
focus: [tense, verb forms, prepositions]
words:
  strength: something that you are good at
  salary: the money that you are paid for your work each year
  colleague: a person who you work with
  shift: the hours that you work, in a place that is open day and night
  complaint: when a customer says that something is wrong
  notice: the time between saying that you will leave a job and leaving it
steps:
  - name: introduce
    say: Thank you for coming in. To begin, could you tell me a little about yourself?
  - name: experience
    say: Thank you. Have you worked with customers before?
    answers:
      - examples: ["Yes, I have.", "I worked in a restaurant for two years.", "I have a lot of experience in sales."]
        reply: That's useful experience.
      - examples: ["No, I haven't.", "This would be my first job.", "I don't have any experience, but I learn quickly."]
        reply: Everyone has to start somewhere.
        next: imagine
  - name: difficult
    say: Tell me about a time when a customer made a complaint. What did you do?
    next: strength
  - name: imagine
    say: Imagine that a guest is angry because their room isn't ready. What would you do?
  - name: strength
    say: I see. What would your colleagues or friends say is your greatest strength?
  - name: shifts
    say: The job includes some night shifts. Would you be able to do those?
    answers:
      - examples: ["Yes, that's no problem.", "I don't mind working at night.", "I'm flexible."]
        reply: I'm glad to hear it.
      - examples: ["No, I'm afraid I can't.", "I would prefer to work during the day.", "That would be difficult, because I have children."]
        reply: Thank you for being honest. We may be able to offer day shifts only.
      - examples: ["How often would I work at night?", "How many night shifts are there?"]
        reply: About four a month. Could you manage that?
        next: shifts
  - name: questions
    say: Is there anything that you'd like to ask me?
    answers:
      - examples: ["What is the salary?", "How much does the job pay?"]
        reply: It starts at twenty-six thousand a year. Anything else?
        next: questions
      - examples: ["Do you offer any training?", "Are there opportunities for promotion?"]
        reply: You get a month of training, and most of our managers started in this job. Anything else?
        next: questions
      - examples: ["When would I start?", "When will I hear from you?", "What are the next steps?"]
        reply: We'll decide this week, and the job starts next month. Anything else?
        next: questions
      - examples: ["What are the working hours?", "How many days of holiday would I get?"]
        reply: It's forty hours a week, with twenty-five days of holiday. Anything else?
        next: questions
      - examples: ["Yes.", "Yes, I have a question."]
        reply: Please, go ahead.
        next: questions
      - examples: ["No, thank you.", "I think that's everything.", "You have answered all my questions."]
  - say: It was a pleasure to meet you. We'll be in touch by Friday.
    end: true
