title: At the doctor's
level: A2
setting: You feel ill. Tell the doctor what is wrong, and ask about your medicine.
focus: [articles, agreement, tense]
words:
  pound: the money of Britain
  prescription: the paper from a doctor that you need to get medicine
  allergic: you get ill when you eat or touch something
  fever: when your body is too hot because you are ill
  pharmacy: the shop where you buy medicine
  cough: when air comes from your throat with a loud noise, because you are ill
  pain: the feeling when a part of your body hurts
  rest: to lie down or sit, and do no work
  tablet: a small, hard piece of medicine
  side effect: a bad thing that a medicine can do to you
  sick note: a letter from a doctor that says you are too ill to work or study
  alcohol: drinks like beer and wine
  degrees: we use these to say how hot something is
choices:
  illness:
    - a headache
    - a cough
    - a cold
    - a sore throat
    - a stomach ache / a stomachache
    - a fever / a temperature
    - the flu
    - toothache
    - backache
    - a runny nose
    - a rash
    - hay fever
    - diarrhea
  part:
    - back
    - leg
    - arm
    - knee
    - foot
    - head
    - stomach
    - throat
    - shoulder
    - neck
    - hand
    - ear
    - eye
    - tooth
    - chest
    - finger
    - wrist
    - ankle
    - toe
    - nose
    - legs
    - feet
    - eyes
    - ears
details:
  degrees: number
anytime:
  - examples: ["Can I have a sick note?", "I need a letter for my boss.", "Could you write a note for my school?"]
    reply: Yes, you can get a sick note at the front desk.
  - examples: ["Do I have to pay?", "How much does the medicine cost?", "Is this visit free?"]
    reply: The visit is free. Medicine costs about ten pounds.
  - examples: ["Are there any side effects?", "Will the medicine make me sleepy?", "Is the medicine safe?"]
    reply: Medicine can make you a little tired. Call me if you feel worse.
    goal: Ask about your medicine
  - examples: ["What should I eat?", "Can I drink coffee?", "Can I drink alcohol?"]
    reply: Eat light meals and drink a lot of water. Coffee is fine, but no alcohol.
    goal: Ask for advice
  - examples: ["Can I play sport?", "Can I go to the gym?", "Is it OK to go swimming?"]
    reply: No sport until you feel better, please.
    goal: Ask for advice
  - examples: ["Should I come back?", "Do I need another appointment?", "What should I do if it gets worse?"]
    reply: Come back in a week if you aren't better. If you feel worse, don't wait.
    goal: Ask for advice
  - examples: ["Do I need to go to hospital?", "Do I need a blood test?", "Do I need an X-ray?"]
    reply: I don't think you need that today.
    goal: Ask for advice
steps:
  - name: problem
    say: Good morning. What's the matter?
    goal: Say what is wrong
    answers:
      - examples: ["I have {illness}.", "I've got {illness}.", "I think I have {illness}."]
        reply: I'm sorry to hear that you have {illness}.
      - examples: ["My {part} hurts.", "I have a pain in my {part}.", "I hurt my {part}."]
        reply: Let me look at your {part}.
      - examples: ["I don't feel well.", "I feel sick.", "I'm ill."]
        reply: I see. Do you have a headache, a cough, or a pain somewhere?
        next: problem
      - examples: ["I can't sleep.", "I'm always tired.", "I feel weak and dizzy."]
        reply: That must be hard.
      - examples: ["I have {illness}, and my {part} hurts.", "My {part} hurts, and I've got {illness}."]
        reply: I'm sorry to hear that you have {illness}. Let me look at your {part} too.
      - examples:
          - "The thermometer says {degrees}."
          - "My temperature is {degrees} degrees."
          - "It was {degrees} degrees this morning."
        reply: "{degrees} degrees. Thank you for checking."
      - examples: ["I fell off my bike.", "I had an accident.", "I cut myself in the kitchen."]
        reply: Oh dear. Let me have a look.
      - reply: I see. Thank you for telling me.
  - name: since
    say: When did it start?
    goal: Say when it started
  - name: taken
    say: Have you taken any medicine?
    answers:
      - examples: ["Yes, I have.", "I took some aspirin.", "I had two tablets this morning."]
        reply: OK. I'll remember that when I choose your medicine.
      - examples: ["No, I haven't.", "Not yet.", "I didn't take anything.", "I only drank some tea."]
        reply: OK. I'll give you something for it.
      - examples: ["I can't remember.", "I'm not sure."]
        reply: That's all right.
  - name: allergy
    say: Are you allergic to any medicine?
    answers:
      - examples: ["No, I'm not.", "I don't think so.", "Not that I know of."]
        reply: Good.
        next: questions
      - examples: ["Yes, I am.", "I'm allergic to penicillin.", "I have an allergy."]
        reply: Thank you for telling me.
      - examples: ["I don't know.", "I'm not sure.", "I have never had a test."]
        reply: That's OK. If a medicine makes you feel bad, stop taking it and call me.
        next: questions
      - examples: ["Only to cats.", "Not to medicine, but I can't eat nuts.", "Just to some foods."]
        reply: Thank you. I'll make a note of that.
        next: questions
  - name: reaction
    say: What happens when you take it?
    answers:
      - reply: I see. I'll choose something that is safe for you.
  - name: questions
    say: Here is your prescription. Do you have any questions?
    answers:
      - examples:
          - "How often should I take it?"
          - "How many tablets do I take?"
          - "When do I take the medicine?"
          - "Should I take it before or after meals?"
          - "For how many days should I take it?"
        reply: One tablet, twice a day, after food, for five days. Anything else?
        next: questions
        goal: Ask about your medicine
      - examples: ["Can I go to work?", "Should I stay at home?", "Can I go to school?", "Should I stay in bed?"]
        reply: Stay at home and rest for two days. Anything else?
        next: questions
        goal: Ask for advice
      - examples: ["Where can I get the medicine?", "Where is the pharmacy?"]
        reply: There's a pharmacy next door. Anything else?
        next: questions
        goal: Ask about your medicine
      - examples: ["Is it serious?", "When will I feel better?"]
        reply: You should feel better in a few days. Anything else?
        next: questions
      - examples: ["Yes.", "Yes, I have a question."]
        reply: Of course. What would you like to know?
        next: questions
      - examples: ["No, thank you.", "That's all.", "No questions.", "Thank you, doctor."]
  - say: Get well soon. Goodbye!
    end: true
