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
  reception: the desk where guests arrive at a hotel
  reference: a letter from someone who knows your work
  overtime: extra hours of work
details:
  expected_salary: price
  start_date: date
anytime:
  - examples: ["What does the job involve?", "What would my duties be?", "What is a typical day like?"]
    reply: You'd work at reception, welcoming guests and dealing with bookings and complaints.
    goal: Ask a question about the job
  - examples: ["How big is the team?", "Who would I be working with?", "Who would be my manager?"]
    reply: There are twelve people in the team, and I'm their manager.
    goal: Ask a question about the job
  - examples: ["Could you tell me about the hotel?", "How many rooms do you have?", "What kind of guests stay here?"]
    reply: We have two hundred rooms, and our guests are a mix of tourists and business people.
    goal: Ask a question about the job
  - examples: ["Would I have to wear a uniform?", "Is there a dress code?"]
    reply: All our staff wear a uniform, which we provide.
    goal: Ask a question about the job
  - examples: ["Are there any benefits?", "Do staff get free meals?", "Is there a staff discount?"]
    reply: Staff get free meals, free parking and cheaper rooms.
    goal: Ask a question about the job
  - examples: ["Is it a permanent position?", "Could I work part-time?", "What kind of contract is it?"]
    reply: It's a permanent, full-time position.
    goal: Ask a question about the job
  - examples: ["Would you like to see my CV?", "Do you need references?", "Shall I show you my certificates?"]
    reply: I have your application here. We only ask for references and certificates when we make an offer.
  - examples: ["Sorry, I'm a bit nervous.", "This is my first interview in English.", "I apologise for my English."]
    reply: There's no need to worry. Take all the time that you need.
steps:
  - name: introduce
    say: Thank you for coming in. To begin, could you tell me a little about yourself?
    long: true
    goal: Introduce yourself
  - name: experience
    say: Thank you. Have you worked with customers before?
    answers:
      - examples:
          - "Yes, I have."
          - "I worked in a restaurant for two years."
          - "I have a lot of experience in sales."
          - "A little, in a summer job."
        reply: That's useful experience.
      - examples:
          - "No, I haven't."
          - "This would be my first job."
          - "I don't have any experience, but I learn quickly."
          - "Not directly. I worked in a factory."
        reply: That's all right. It's something that can be learnt.
        next: imagine
      - reply: Thank you. That's helpful to know.
        next: imagine
  - name: difficult
    say: Tell me about a time when a customer made a complaint. What did you do?
    goal: Explain how you deal with an unhappy customer
    next: strength
  - name: imagine
    say: Imagine that a guest is angry because their room isn't ready. What would you do?
    goal: Explain how you deal with an unhappy customer
  - name: strength
    say: I see. What would your colleagues or friends say is your greatest strength?
    goal: Describe your greatest strength
  - name: shifts
    say: The job includes some night shifts. Would you be able to do those?
    goal: Say whether you can work at night
    answers:
      - examples: ["Yes, that's no problem.", "I don't mind working at night.", "I'm flexible."]
        reply: I'm glad to hear it.
      - examples: ["No, I'm afraid I can't.", "I would prefer to work during the day.", "That would be difficult, because I have children."]
        reply: Thank you for being honest. We may be able to offer day shifts only.
      - examples: ["How often would I work at night?", "How many nights a month would it be?"]
        reply: About four a month. Could you manage that?
        next: shifts
        goal: Ask a question about the job
      - examples: ["It depends on the day.", "Occasionally, but not every week.", "Only if I know well in advance."]
        reply: That's reasonable. We plan the shifts a month ahead, so we can discuss it.
      - examples:
          - "I'd have to think about it."
          - "I need to discuss it with my family."
          - "Can I let you know tomorrow?"
        reply: Of course. Just let me know when you've decided.
      - examples: ["Is night work paid more?", "Do you pay extra for nights?", "Is overtime paid?"]
        reply: We pay twenty per cent extra for nights and overtime. Could you work some nights?
        next: shifts
        goal: Ask a question about the job
  - name: questions
    say: Is there anything that you'd like to ask me?
    answers:
      - examples: ["What is the salary?", "How much does the job pay?"]
        reply: It starts at twenty-six thousand a year. Anything else?
        next: questions
        goal: Ask a question about the job
      - examples: ["Do you offer any training?", "Are there opportunities for promotion?"]
        reply: You get a month of training, and most of our managers started in this job. Anything else?
        next: questions
        goal: Ask a question about the job
      - examples: ["When would I start?", "When will I hear from you?", "What are the next steps?"]
        reply: We'll decide this week, and the job starts next month. Anything else?
        next: questions
        goal: Ask a question about the job
      - examples: ["What are the working hours?", "How many days of holiday would I get?"]
        reply: It's forty hours a week, with twenty-five days of holiday. Anything else?
        next: questions
        goal: Ask a question about the job
      - examples: ["Yes.", "Yes, I have a question."]
        reply: Please, go ahead.
        next: questions
      - examples: ["No, thank you.", "I think that's everything.", "You have answered all my questions."]
      - examples:
          - "I was hoping for {expected_salary}."
          - "Would you consider {expected_salary}?"
          - "Could you offer {expected_salary}?"
        reply: "{expected_salary}. I'll note that, and we can discuss it if we make you an offer. Anything else?"
        next: questions
      - examples:
          - "Could I start on {start_date}?"
          - "I'm available from {start_date}."
          - "I can't start until {start_date}."
        reply: "{start_date}. I'll note that, as we can be flexible about the date. Anything else?"
        next: questions
      - examples: ["Would I have to work at weekends?", "Do staff work on public holidays?"]
        reply: Everyone works two weekends a month, and some public holidays. Anything else?
        next: questions
        goal: Ask a question about the job
  - say: It was a pleasure to meet you. We'll be in touch by Friday.
    end: true
