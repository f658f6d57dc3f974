version: "3.1"
intents: [greet, order, affirm, hours, complain]
slots:
  problem:
    type: text
    influence_conversation: false
    mappings: [{type: from_text, conditions: [{active_loop: complaint_form, requested_slot: problem}]}]
  name:
    type: text
    influence_conversation: false
    mappings: [{type: from_text, conditions: [{active_loop: complaint_form, requested_slot: name}]}]
forms:
  complaint_form:
    required_slots: [problem, name]
responses:
  utter_greet: [{text: Hi!}]
  utter_size: [{text: "A large one?"}]
  utter_ordered: [{text: Ordered.}]
  utter_hours: [{text: We open at nine.}]
  utter_ask_problem: [{text: "What is wrong?"}]
  utter_ask_name: [{text: "What is your name?"}]
  utter_noted: [{text: "Thanks, {name}. Noted: {problem}"}]
