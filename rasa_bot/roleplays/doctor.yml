title: At the doctor's
level: A2
setting: You feel ill. Tell the doctor what is wrong, and ask about your medicine.
focus: [articles, agreement, tense]
words:
  prescription: the paper from a doctor that you need to get medicine
  allergic: you get ill when you eat or touch something
  fever: when your body is too hot because you are ill
  pharmacy: the shop where you buy medicine
  cough: when air comes from your throat with a loud noise, because you are ill
  pain: the feeling when a part of your body hurts
  rest: to lie down or sit, and do no work
  tablet: a small, hard piece of medicine
choices:
  illness: [a headache, a cough, a cold, a sore throat, a stomach ache / a stomachache, a fever / a temperature, the flu, toothache, backache]
  part: [back, leg, arm, knee, foot, head, stomach, throat, shoulder, neck, hand, ear]
steps:
  - name: problem
    say: Good morning. What's the matter?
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
  - name: since
    say: When did it start?
  - name: taken
    say: Have you taken any medicine?
    answers:
      - examples: ["Yes, I have.", "I took some aspirin.", "I had two tablets this morning."]
        reply: OK. I'll give you something stronger.
      - examples: ["No, I haven't.", "Not yet.", "I didn't take anything."]
        reply: OK. I'll give you something for it.
  - name: allergy
    say: Are you allergic to any medicine?
    answers:
      - examples: ["No, I'm not.", "I don't think so.", "I have no allergies."]
        reply: Good.
        next: questions
      - examples: ["Yes, I am.", "I'm allergic to penicillin.", "I have an allergy."]
        reply: Thank you for telling me.
  - name: reaction
    say: What happens when you take it?
    answers:
      - reply: Then I'll choose a different one.
  - name: questions
    say: Here is your prescription. Do you have any questions?
    answers:
      - examples: ["How often should I take it?", "How many tablets do I take?", "When do I take the medicine?"]
        reply: One tablet, twice a day, after food. Anything else?
        next: questions
      - examples: ["Can I go to work?", "Should I stay at home?", "Can I go to school?"]
        reply: Stay at home and rest for two days. Anything else?
        next: questions
      - examples: ["Where can I get the medicine?", "Where is the pharmacy?"]
        reply: There's a pharmacy next door. Anything else?
        next: questions
      - examples: ["Is it serious?", "When will I feel better?"]
        reply: You should feel better in a few days. Anything else?
        next: questions
      - examples: ["Yes.", "Yes, I have a question."]
        reply: Of course. What would you like to know?
        next: questions
      - examples: ["No, thank you.", "That's all.", "No questions.", "Thank you, doctor."]
  - say: Get well soon. Goodbye!
    end: true
