title: Leaving a phone message
level: A2
setting: You are calling Mrs Green at work. Ask to speak to her. If she is out, give your name, spell it, and leave your number and a message.
focus: [questions, pronouns, verb forms]
words:
  message: words that you leave for a person who is not there
  spell: to say the letters of a word, one by one
  surname: your family name
  meeting: a time when people come together to talk about work
  call back: to phone a person who phoned you before
  urgent: very important, so that it cannot wait
details:
  name: name
  spelling: spelling
  number: digits
  time: time
steps:
  - name: ask
    say: Good morning, City Books. How can I help you?
    goal: Ask for Mrs Green
    answers:
      - examples: ["Can I speak to Mrs Green, please?", "Is Mrs Green there?", "Hello, this is {name}. I'd like to talk to Mrs Green.", "I'm calling for the manager."]
        reply: I'm sorry, she's in a meeting, but I can take a message.
      - examples: ["I'd like to leave a message for Mrs Green.", "Can you take a message?", "Can I leave a message?"]
        reply: Of course. I'll get a pen.
      - examples: ["Hello, my name is {name}.", "This is {name} speaking."]
        reply: Hello, {name}. Who would you like to speak to?
        next: ask
      - reply: Mrs Green can help you with that. She's in a meeting, but I can take a message.
  - name: name
    say: Who's calling, please?
    answers:
      - examples: ["My name is {name}.", "This is {name}.", "It's {name}, from the sports club."]
        reply: Thank you, {name}.
      - examples: ["I'm a friend of hers.", "I'm a customer.", "She knows me."]
        reply: I see. And what's your name?
        next: name
  - name: spell
    say: Can you spell your surname, please?
    goal: Spell your surname
    answers:
      - examples: ["Yes, it's {spelling}.", "You spell it {spelling}.", "{spelling}."]
        reply: "{spelling}. Thank you."
      - examples: ["Yes, of course.", "Sure.", "Are you ready?"]
        reply: I'm ready. Say the letters one by one, please.
        next: spell
  - name: number
    say: And what's your phone number?
    goal: Give your phone number
    answers:
      - examples: ["My number is {number}.", "It's {number}.", "She can call me on {number}."]
        reply: That's {number}. Thank you.
      - examples: ["She already has my number.", "She knows it.", "It's the number that I'm calling from."]
        reply: That's fine, then.
      - examples: ["I don't remember my number.", "I don't have a phone.", "I'd rather not give it."]
        reply: No problem. I'll just take the message.
  - name: message
    say: What message would you like to leave?
    goal: Leave a message
    answers:
      - examples: ["Please ask her to call me back.", "Can she phone me today?", "Tell her to ring me."]
        reply: Of course. I'll ask her to call you.
      - examples: ["Please tell her that I can't come to our meeting.", "I'm going to be late.", "I need to change the day of our meeting."]
        reply: Thank you for telling us. I'll let her know.
      - examples: ["Please tell her that it's urgent.", "It's very important."]
        reply: I understand. I'll tell her as soon as I can.
      - examples: ["Just tell her that I called.", "No message, thanks.", "I'll call again later."]
        reply: OK. I'll tell her that you called.
      - reply: OK. I've written that down for her.
  - name: when
    say: If she needs to speak to you, what's a good time?
    answers:
      - examples: ["She can call me at {time}.", "I'm free after {time}.", "Before {time}, please."]
        reply: OK, I'll write down {time}.
      - examples: ["She can call me at any time.", "I'm free all day.", "It doesn't matter."]
        reply: Good, that makes it easy.
      - reply: OK. I'll tell her that.
  - name: more
    say: Is there anything else?
    answers:
      - examples: ["No, that's all, thank you.", "Nothing else.", "No.", "Thanks for your help. Goodbye."]
      - examples: ["Yes, there's one more thing.", "Yes."]
        reply: Of course. What is it?
        next: more
      - reply: OK. I'll add that to the message.
  - name: goodbye
    say: She'll get your message today. Thank you for calling. Goodbye!
    end: true
anytime:
  - examples: ["When will she be back?", "What time does the meeting finish?", "When can I call again?"]
    reply: She'll be free at about two o'clock.
  - examples: ["Where is she now?", "Is she in the office today?", "Why can't she come to the phone?"]
    reply: She's here today, but she's in a long meeting.
  - examples: ["Can I have her mobile number?", "Does she have another number?"]
    reply: I'm sorry, I can't give you her mobile number.
  - examples: ["Can I send her an email?", "What's her email address?"]
    reply: You can write to her. The address is on our website.
  - examples: ["Who am I speaking to?", "What's your name?", "Is that City Books?"]
    reply: This is Sam, at City Books. I work with Mrs Green.
  - examples: ["Can I wait on the line?", "Can I speak to someone else?", "Can I hold?"]
    reply: I'm afraid everyone is in the meeting, so a message is best.
  - examples: ["Can you hear me?", "The line is very bad.", "Are you still there?"]
    reply: I'm here, and I can hear you.
